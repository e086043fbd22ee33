// The projection of some works; each word's colors are read once. $ids, $threshold and the other settings
// include works/by_id
MATCH (work)-[contains:CONTAINS]->(word)
WITH word, collect(contains) AS uses
WHERE
// include projection/admits_word
CALL (word) {
  MATCH (word)-[evokes:EVOKES]->(color)
  WHERE
  // include projection/admits_color
  RETURN color, evokes.z AS z
}
UNWIND uses AS contains
WITH startNode(contains) AS work, color, sum(contains.frequency * z) AS total
// include projection/measures
