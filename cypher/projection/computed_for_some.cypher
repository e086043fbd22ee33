// The projection of some works: the sum of frequency x z. $ids, $links (projection/links, by lemma), the settings
// Cypher cannot build a map, and looking a word up in one takes half the time of walking to its colors again.
WITH COLLECT { MATCH (color:Color:Versehue) RETURN color ORDER BY color.position } AS colors
// include works/by_id
CALL (work) {
  MATCH (work)-[contains:CONTAINS]->(word)
  WITH contains, $links[word.lemma] AS links
  WHERE links IS NOT NULL
  WITH contains.frequency AS frequency, links
  UNWIND links AS link
  RETURN link[0] AS position, sum(frequency * link[1]) AS total
}
WITH work, colors[position] AS color, total
// include projection/measures
