// A poet's words for a color. $author, $color, $limit
MATCH (study:VersehueStudy)
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
WHERE work.repeats IS NULL
MATCH (work)-[contains:CONTAINS]->(word)
WITH study, word, sum(contains.frequency) AS frequency, count(*) AS poems
WHERE
// include projection/admits_word
CALL (study, word) {
  MATCH (word)-[evokes:EVOKES]->(color)
  WHERE color.name = $color AND
  // include projection/admits_color
  RETURN evokes.z AS z
}
RETURN word.lemma AS lemma, frequency, poems, z,
       frequency * z AS weight
ORDER BY weight DESC, lemma
LIMIT $limit
