// Some words' ties to colors, in the order asked. $lemmas
UNWIND $lemmas AS lemma
MATCH (word:Word:Versehue {lemma: lemma})
USING INDEX word:Word(lemma)
CALL (word) {
  MATCH (word)-[evokes:EVOKES]->(color:Color:Versehue)
  RETURN collect(color.position) AS positions, collect(evokes.z) AS z
}
RETURN CASE WHEN word.explicit THEN 'explicit' ELSE 'evoked' END AS kind, word.evidence AS evidence, positions, z
