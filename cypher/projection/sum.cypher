// A part of other queries: the projection of `work` onto colors, under the settings of `study`. $shrinkage
CALL (study, work) {
  MATCH (work)-[contains:CONTAINS]->(word)
  // include projection/parts
  // Rounding gives the exact sum, in whatever order it was added up.
  RETURN color, round(sum(part) * 1e10) / 1e10 AS total
}
WITH work, color, total / (work.tokens + $shrinkage) AS score,
     CASE study.weighting WHEN 'equal' THEN total / work.tokens ELSE total END AS weight
