// Keeps what the user had on nodes and edges that are gone. $records
UNWIND $records AS record
CREATE (:VersehueAside:Versehue {record: record})
