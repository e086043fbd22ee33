// Makes HAS_COLOR, with the color's name for the index of scores. A row is [id, weight, score]. $color, $rows
// include projection/rows
CREATE (work)-[:HAS_COLOR {weight: row[1], score: row[2], color: color.name}]->(color)
