// Changes HAS_COLOR in place. A row is [id, weight, score]. $color, $rows
// include projection/edges
SET edge.weight = row[1], edge.score = row[2]
