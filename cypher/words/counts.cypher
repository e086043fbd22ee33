// How often each of some works has each lemma. $ids
// include works/by_id
CALL (work) {
  MATCH (work)-[contains:CONTAINS]->(word:Word:Versehue)
  RETURN collect(word.lemma) AS lemmas, collect(contains.frequency) AS frequencies
}
RETURN id, lemmas, frequencies
