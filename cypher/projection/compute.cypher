// The projection of some works, or onto one color. $study, $shrinkage
// include $source
WITH *, $study AS study
// include projection/sum
WHERE work:Work:Versehue
RETURN color.name AS color, collect(work.id) AS ids, collect(weight) AS weights, collect(score) AS scores
