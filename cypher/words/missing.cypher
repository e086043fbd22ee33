// Which of some lemmas have no node yet. $lemmas
UNWIND $lemmas AS lemma
OPTIONAL MATCH (word:Word:Versehue {lemma: lemma})
USING INDEX word:Word(lemma)
WITH lemma, word
WHERE word IS NULL
RETURN collect(lemma) AS lemmas
