// What is stored of the projection of some works, or onto one color.
// include $source
WITH * SKIP 0
MATCH (work)-[has:HAS_COLOR]->(color)
WHERE work:Work:Versehue AND color:Color:Versehue
RETURN color.name AS color, collect(work.id) AS ids,
       collect(coalesce(has.weight, 0)) AS weights, collect(coalesce(has.score, 0)) AS scores
