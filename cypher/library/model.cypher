// One of each kind of node, around a poem. $poem
MATCH (work:Work:Versehue {id: $poem})
CALL (work) {
  MATCH words = (work)-[contains:CONTAINS]->(word)-[evokes:EVOKES]->(color)
  RETURN words, color
  ORDER BY contains.frequency * evokes.z DESC, word.lemma, color.name
  LIMIT 1
}
MATCH book = (:Author)-[:WROTE]->(work)-[:IN]->(:Collection)
OPTIONAL MATCH colors = (work)-[:HAS_COLOR]->(color)
RETURN book, words, colors
