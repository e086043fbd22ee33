// How often each of some works has each word, by its edges. $ids
// include works/by_id
CALL (work) {
  MATCH (work)-[contains:CONTAINS]->(word:Word:Versehue)
  WITH coalesce(word.term, word.lemma) AS term, sum(contains.frequency) AS frequency
  WHERE frequency > 0
  RETURN collect(term) AS terms, collect(toInteger(frequency)) AS frequencies
}
RETURN id, terms, frequencies
