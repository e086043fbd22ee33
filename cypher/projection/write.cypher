// Stores a projection as HAS_COLOR edges. The color's name is on the edge for the index of scores.
CALL () {
  // include $source
}
CREATE (work)-[:HAS_COLOR {weight: weight, score: score, color: color.name}]->(color)
