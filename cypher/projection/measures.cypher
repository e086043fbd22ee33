// The end of a projection: from sums of frequency x z to weights and scores. $weighting, $shrinkage
// With z-scores of up to ten decimals, rounding gives the exact sum, in whatever order it was added up.
WITH work, color, round(total * 1e10) / 1e10 AS total
RETURN work, color,
       CASE $weighting WHEN 'equal' THEN total / work.tokens ELSE total END AS weight,
       total / (work.tokens + $shrinkage) AS score
