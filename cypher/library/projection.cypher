// The projection itself: a poet's poems onto colors, at any threshold. $author, $threshold, $weighting, $shrinkage
CALL () {
  MATCH (settings:VersehueStudy)
  WITH settings {.*, threshold: $threshold} AS study
  MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
  MATCH (work)-[contains:CONTAINS]->(word)
  WHERE
  // include projection/admits_word
  CALL (study, word) {
    MATCH (word)-[evokes:EVOKES]->(color)
    WHERE
    // include projection/admits_color
    RETURN color, evokes.z AS z
  }
  WITH work, color, sum(contains.frequency * z) AS total
  // include projection/measures
}
RETURN work.id AS id, work.title AS title,
       color.name AS color, weight, score
ORDER BY weight DESC, id, color
