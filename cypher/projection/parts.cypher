// A part of other queries: the `part` that a word adds to a color of a work, under the settings of `study`.
MATCH (work)-[contains:CONTAINS]->(word)-[evokes:EVOKES]->(color)
WHERE word.peak >= study.threshold AND evokes.z >= study.threshold
  AND (study.words = 'all' OR word.kind = study.words OR (study.words = 'evoked' AND word.kind <> 'explicit'))
  AND (study.evidence = 'any' OR word.evidence <> 'inferred')
  // As a plain label, these would lure the planner into starting from every color.
  AND 'Versehue' IN labels(word) AND 'Versehue' IN labels(color) AND color.hex IS NOT NULL
WITH *, contains.frequency * evokes.z AS part
