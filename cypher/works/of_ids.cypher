// A source for works/select: the works with some ids. $ids, $authors
// include works/by_id
MATCH (author:Author:Versehue)-[:WROTE]->(work)
WHERE $authors IS NULL OR author.name IN $authors
RETURN DISTINCT author, work
