// One of each kind of node, around a poem. $poem
MATCH wrote = (author:Author)-[:WROTE]->(work:Work:Versehue {id: $poem})
MATCH book = (work)-[:IN]->(:Collection)
MATCH words = (work)-[contains:CONTAINS]->(:Word)-[evokes:EVOKES]->(color)
MATCH colors = (work)-[:HAS_COLOR]->(color)
RETURN wrote, book, words, colors
ORDER BY contains.frequency * evokes.z DESC, color.name
LIMIT 1
