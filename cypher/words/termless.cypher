// The lemmas of words in format 1.
MATCH (word:Word:Versehue)
WHERE word.term IS NULL
RETURN collect(word.lemma) AS lemmas
