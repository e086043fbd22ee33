// Joins works to their words. Each word is looked up once; works name it by its place. $terms, $works
WITH COLLECT {
  UNWIND range(0, size($terms) - 1) AS place
  MATCH (word:Word:Versehue {term: $terms[place]})
  USING INDEX SEEK word:Word(term)
  RETURN word ORDER BY place
} AS words
UNWIND $works AS row
MATCH (work:Work:Versehue {id: row.id})
USING INDEX SEEK work:Work(id)
UNWIND row.groups AS group
WITH words, work, group[0] AS frequency, group[1] AS places
UNWIND [place IN places | words[place]] AS word
CREATE (work)-[:CONTAINS {frequency: frequency}]->(word)
