// The projection itself: a poet's poems onto colors, at any threshold. $author, $threshold, $weighting, $shrinkage
MATCH (settings:VersehueStudy)
WITH settings {.*, threshold: $threshold, weighting: $weighting} AS study
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
WHERE work.repeats IS NULL
// include projection/sum
RETURN work.id AS id, work.title AS title,
       color.name AS color, weight, score
ORDER BY weight DESC, id, color
