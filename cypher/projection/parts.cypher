// A part of other queries: the `part` that `word` adds to each `color` that counts under the settings of `study`.
WHERE word.peak >= study.threshold AND word:Versehue
  AND (study.words = 'all' OR word.kind = study.words OR (study.words = 'evoked' AND word.kind <> 'explicit'))
  AND (study.evidence = 'any' OR word.evidence <> 'inferred')
CALL (study, word) {
  MATCH (word)-[evokes:EVOKES]->(color)
  WHERE evokes.z >= study.threshold AND color:Color:Versehue
  RETURN evokes, color
}
WITH *, contains.frequency * evokes.z AS part
