// Why a poem has a color: what each word adds. $poem, $color
MATCH (study:VersehueStudy)
MATCH (work:Work:Versehue {id: $poem})
MATCH (work)-[contains:CONTAINS]->(word)
WHERE
// include projection/admits_word
CALL (study, word) {
  MATCH (word)-[evokes:EVOKES]->(color)
  WHERE color.name = $color AND
  // include projection/admits_color
  RETURN evokes.z AS z
}
RETURN word.lemma AS lemma,
       contains.frequency AS frequency, z,
       contains.frequency * z AS weight
ORDER BY weight DESC, lemma
