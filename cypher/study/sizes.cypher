// How many nodes and edges there are of the kinds that versehue writes. The server keeps these counts ready.
CALL () { MATCH (:Versehue) RETURN count(*) AS versehue }
CALL () { MATCH (:Work) RETURN count(*) AS work }
CALL () { MATCH (:Word) RETURN count(*) AS word }
CALL () { MATCH (:Author) RETURN count(*) AS author }
CALL () { MATCH (:Collection) RETURN count(*) AS collection }
CALL () { MATCH (:Color) RETURN count(*) AS color }
CALL () { MATCH (:Analysis) RETURN count(*) AS analysis }
CALL () { MATCH (:VersehueStudy) RETURN count(*) AS versehuestudy }
CALL () { MATCH ()-[:WROTE]->() RETURN count(*) AS wrote_edges }
CALL () { MATCH ()-[:IN]->() RETURN count(*) AS in_edges }
CALL () { MATCH ()-[:CONTAINS]->() RETURN count(*) AS contains_edges }
CALL () { MATCH ()-[:EVOKES]->() RETURN count(*) AS evokes_edges }
CALL () { MATCH ()-[:HAS_COLOR]->() RETURN count(*) AS has_color_edges }
CALL () { MATCH ()-[:RANKS]->() RETURN count(*) AS ranks_edges }
RETURN *
