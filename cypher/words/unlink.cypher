// A source for words/link: word nodes, with their old colors taken off. $words
UNWIND $words AS row
MATCH (word:Word:Versehue {lemma: row.lemma})
USING INDEX word:Word(lemma)
CALL (word) {
  MATCH (word)-[evokes:EVOKES]->(:Color:Versehue)
  DELETE evokes
}
