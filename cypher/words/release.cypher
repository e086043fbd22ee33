// Takes some words from some works. $works
UNWIND $works AS row
MATCH (work:Work:Versehue {id: row.id})
USING INDEX SEEK work:Work(id)
MATCH (work)-[contains:CONTAINS]->(word:Word:Versehue)
WHERE word.lemma IN row.lemmas
DELETE contains
