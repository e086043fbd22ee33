// The stored weights or scores of some works, color by color. $ids, $measure
// include works/by_id
MATCH (work)-[has:HAS_COLOR]->(color:Color:Versehue)
WITH color, collect(id) AS ids, collect(has[$measure]) AS values
RETURN color.name AS color, ids, values
