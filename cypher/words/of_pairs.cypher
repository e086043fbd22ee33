// A source for annotations/delete_edges: the ties of some works to some of their words. $works
UNWIND $works AS row
MATCH (work:Work:Versehue {id: row.id})
USING INDEX SEEK work:Work(id)
MATCH (work)-[edge:CONTAINS]->(word:Word:Versehue)
WHERE word.term IN row.terms
