// Stores some works' projection as HAS_COLOR, with the color's name for the index of scores. $ids and the settings
CALL () {
  // include projection/computed_for_some
}
CREATE (work)-[:HAS_COLOR {weight: weight, score: score, color: color.name}]->(color)
