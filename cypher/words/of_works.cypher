// The different lemmas of some works. $ids
// include works/by_id
MATCH (work)-[:CONTAINS]->(word)
WITH DISTINCT word
WHERE word:Word:Versehue
RETURN collect(word.lemma) AS lemmas
