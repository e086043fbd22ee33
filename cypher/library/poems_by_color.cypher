// The poems with most of a color for their length. $color, $limit
MATCH (work:Work:Versehue)-[has:HAS_COLOR {color: $color}]->()
USING INDEX has:HAS_COLOR(color, score)
WHERE has.score > 0 AND work.repeats IS NULL
WITH work, has
ORDER BY has.color DESC, has.score DESC, work.id
LIMIT $limit
MATCH (author:Author)-[:WROTE]->(work)
RETURN work.id AS id, author.name AS author,
       work.title AS title, has.score AS score
ORDER BY score DESC, id
