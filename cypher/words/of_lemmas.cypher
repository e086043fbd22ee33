// A source for words/terms: every sense of some lemmas. $lemmas
UNWIND $lemmas AS lemma
MATCH (word:Word:Versehue {lemma: lemma})
USING INDEX SEEK word:Word(lemma)
