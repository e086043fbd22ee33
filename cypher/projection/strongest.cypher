// A part of other queries: the one `color` under which `word` is counted, under the settings of `study`.
WITH * WHERE word.peak >= study.threshold
  AND (study.words = 'all' OR word.kind = study.words OR (study.words = 'evoked' AND word.kind <> 'explicit'))
  AND (study.evidence = 'any' OR word.evidence <> 'inferred')
WITH *, head(COLLECT {
  MATCH (word)-[evokes:EVOKES]->(other:Color:Versehue)
  RETURN other.name ORDER BY evokes.z DESC, other.position
}) AS color
WHERE color IS NOT NULL
