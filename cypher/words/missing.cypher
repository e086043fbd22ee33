// Which of some lemmas have no node yet. $lemmas
UNWIND $lemmas AS lemma
CALL (lemma) {
  MATCH (word:Word:Versehue {lemma: lemma})
  USING INDEX SEEK word:Word(lemma)
  RETURN count(*) AS found
}
WITH lemma
WHERE found = 0
RETURN collect(lemma) AS lemmas
