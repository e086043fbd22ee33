// A part of other queries: the projection of `work`, or onto `color`, under the settings of `study`. $shrinkage
// include projection/parts
// Rounding gives the exact sum, in whatever order it was added up.
WITH work, color, study.weighting AS weighting, round(sum(part) * 1e10) / 1e10 AS total
WITH work, color, total / (work.tokens + $shrinkage) AS score,
     CASE weighting WHEN 'equal' THEN total / work.tokens ELSE total END AS weight
