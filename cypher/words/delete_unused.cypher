// Deletes those of some words that only their colors still touch. $lemmas
UNWIND $lemmas AS lemma
MATCH (word:Word:Versehue {lemma: lemma})
USING INDEX word:Word(lemma)
WHERE COUNT { (word)--() } = COUNT { (word)-[:EVOKES]->() }
DETACH DELETE word
