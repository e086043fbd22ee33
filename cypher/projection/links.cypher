// For the words of some works, the [color position, z] pairs that count. $ids, $threshold and the other settings
// include works/by_id
MATCH (work)-[:CONTAINS]->(word)
WITH DISTINCT word
WHERE
// include projection/admits_word
CALL (word) {
  MATCH (word)-[evokes:EVOKES]->(color)
  WHERE
  // include projection/admits_color
  RETURN collect([color.position, evokes.z]) AS links
}
RETURN collect(word.lemma) AS lemmas, collect(links) AS links
