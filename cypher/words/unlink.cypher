// A source for words/link: word nodes, with their old colors taken off. $rows
UNWIND $rows AS row
MATCH (word:Word:Versehue {lemma: row.lemma})
USING INDEX SEEK word:Word(lemma)
CALL (word) {
  MATCH (word)-[evokes:EVOKES]->(:Color:Versehue)
  DELETE evokes
}
