// One of each kind of node, around a poem. $poem
MATCH (study:VersehueStudy)
MATCH (work:Work:Versehue {id: $poem})
// include projection/parts
WITH work, contains, word, evokes, color
ORDER BY part DESC, word.lemma, color.name
LIMIT 1
MATCH words = (work)-[contains]->(word)-[evokes]->(color)
MATCH book = (:Author)-[:WROTE]->(work)-[:IN]->(:Collection)
OPTIONAL MATCH colors = (work)-[:HAS_COLOR]->(color)
RETURN book, words, colors
