// A poet's three heaviest colors, each with the two poems that have most of it, as a picture. $author
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
WHERE work.repeats IS NULL
MATCH path = (work)-[has:HAS_COLOR]->(color)
WITH color, has, path
ORDER BY has.score DESC, work.id
WITH color, sum(has.weight) AS weight, collect(path)[..2] AS paths
ORDER BY weight DESC, color.name
LIMIT 3
UNWIND paths AS path
RETURN path
