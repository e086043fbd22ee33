// A source for works/select: the works of some authors, or of all. $authors
MATCH (author:Author:Versehue)
WHERE $authors IS NULL OR author.name IN $authors
CALL (author) {
  MATCH (author)-[:WROTE]->(work:Work:Versehue)
  RETURN work
}
RETURN author, work
