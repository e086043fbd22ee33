// A poet's words for a color. $author, $color, $limit
MATCH (study:VersehueStudy)
MATCH (author:Author:Versehue {name: $author})
MATCH (color:Color {name: $color})<-[evokes:EVOKES]-(word)
WHERE
// include projection/admits_color
AND
// include projection/admits_word
CALL (author, word) {
  MATCH (word)<-[contains:CONTAINS]-(work)<-[:WROTE]-(author)
  WHERE work.repeats IS NULL
  RETURN sum(contains.frequency) AS frequency, count(*) AS poems
}
WITH word, frequency, poems, evokes.z AS z
WHERE poems > 0
RETURN word.lemma AS lemma, frequency, poems, z,
       frequency * z AS weight
ORDER BY weight DESC, lemma
LIMIT $limit
