// Stores some works' projection as HAS_COLOR, with the color's name for the index of scores. $ids, $study, $shrinkage
WITH $study AS study
// include works/by_id
// include projection/sum
CREATE (work)-[:HAS_COLOR {weight: weight, score: score, color: color.name}]->(color)
