// How often some works have each lemma in all, and the lexicon's evidence for it. $ids
// include works/by_id
MATCH (work)-[contains:CONTAINS]->(word)
WITH word, sum(contains.frequency) AS frequency, count(*) AS works
WHERE word:Word:Versehue
RETURN word.lemma AS lemma, frequency, works, word.evidence AS evidence
ORDER BY frequency DESC, lemma
