// The ties to colors that count, of some words. $lemmas, $threshold and the other settings
UNWIND $lemmas AS lemma
MATCH (word:Word:Versehue {lemma: lemma})
USING INDEX word:Word(lemma)
WHERE
// include projection/admits_word
CALL (word) {
  MATCH (word)-[evokes:EVOKES]->(color)
  WHERE
  // include projection/admits_color
  RETURN color, evokes
}
RETURN color.name AS color, collect(lemma) AS lemmas, collect(evokes.z) AS z
