// Each color with the three poems of a poet that have most of it, as a picture. $author
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
WHERE work.repeats IS NULL
MATCH path = (work)-[has:HAS_COLOR]->(color)
WITH color, path
ORDER BY has.score DESC, work.id
WITH color, collect(path)[..3] AS paths
UNWIND paths AS path
RETURN path
