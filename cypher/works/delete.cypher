// Deletes works, and the books that this empties; gives their authors. $ids
// include works/by_id
MATCH (author:Author:Versehue)-[:WROTE]->(work)-[:IN]->(collection:Collection:Versehue)
WITH collect(work) AS works, collect(DISTINCT collection) AS books, collect(DISTINCT author.key) AS authors
FOREACH (work IN works | DETACH DELETE work)
WITH books, authors
CALL (books) {
  UNWIND books AS collection
  REMOVE collection.digest
  WITH collection
  WHERE NOT EXISTS { (collection)<-[:IN]-(:Work:Versehue) }
  DETACH DELETE collection
}
RETURN authors
