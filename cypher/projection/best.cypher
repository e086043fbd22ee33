// The poems with most of one color for their length, straight from the index of scores. $color, $limit
MATCH (work:Work:Versehue)-[has:HAS_COLOR]->()
USING INDEX SEEK has:HAS_COLOR(color, score)
WHERE has.color = $color AND has.score > 0 AND work.repeats IS NULL
WITH work, has
ORDER BY has.color DESC, has.score DESC, work.id
LIMIT $limit
RETURN work.id AS id, has.score AS score
