// The projection of every work onto a few colors, starting from their words. $colors, $threshold and the other settings
MATCH (color:Color:Versehue)
WHERE $colors IS NULL OR color.name IN $colors
CALL (color) {
  MATCH (color)<-[evokes:EVOKES]-(word)
  WHERE
  // include projection/admits_color
  WITH word, evokes.z AS z
  WHERE
  // include projection/admits_word
  MATCH (word)<-[contains:CONTAINS]-(work)
  RETURN work, sum(contains.frequency * z) AS total
}
WITH work, color, total
WHERE work:Work:Versehue
// include projection/measures
