// Some authors' works, with what shows that two are one poem. $keys
UNWIND $keys AS key
MATCH (author:Author:Versehue {key: key})
USING INDEX SEEK author:Author(key)
RETURN author.name AS name, COLLECT {
  MATCH (author)-[:WROTE]->(work:Work:Versehue)-[:IN]->(collection:Collection:Versehue)
  RETURN work {.id, .title, .opening, .digest, .tokens, .year, .repeats, book: collection.id}
} AS poems
