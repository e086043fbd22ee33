// The end of a projection: from sums of frequency x z to weights and scores. $weighting, $shrinkage
// Rounding makes a weight the same in whatever order the server added it up.
WITH work, color, round(total * 1e10) / 1e10 AS total
RETURN work, color,
       CASE $weighting WHEN 'equal' THEN total / work.tokens ELSE total END AS weight,
       total / (work.tokens + $shrinkage) AS score
