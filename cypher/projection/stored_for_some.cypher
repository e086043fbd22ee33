// The stored projection of some works. $ids
// include works/by_id
MATCH (work)-[has:HAS_COLOR]->(color:Color:Versehue)
RETURN work, color, has.weight AS weight, has.score AS score
