// How often some works have each word that counts for a color. $ids, $threshold and the other settings
// include works/by_id
MATCH (work)-[contains:CONTAINS]->(word)
WITH word, sum(contains.frequency) AS frequency
WHERE
// include projection/admits_word
RETURN word.lemma AS lemma, frequency
ORDER BY lemma
