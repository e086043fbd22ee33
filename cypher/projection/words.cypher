// What each word adds to each color of some works. $ids, $colors, $threshold and the other settings
// include works/by_id
MATCH (work)-[contains:CONTAINS]->(word)
WHERE
// include projection/admits_word
CALL (word) {
  MATCH (word)-[evokes:EVOKES]->(color)
  WHERE ($colors IS NULL OR color.name IN $colors) AND
  // include projection/admits_color
  RETURN color, evokes.z AS z
}
RETURN id, word.lemma AS lemma, color.name AS color, contains.frequency AS frequency, z,
       contains.frequency * z AS weight
ORDER BY weight DESC, lemma, color, id
