// The works that pass some filters; a null passes all. $authors, $collections, $years, $where, $ids
CALL () {
  // include $source
}
MATCH (work)-[:IN]->(collection:Collection:Versehue)
WHERE ($collections IS NULL OR collection.title IN $collections)
  AND ($years IS NULL OR $years[0] <= work.year <= $years[1])
  AND all(test IN $where WHERE toLower(toString(work[test[0]])) = toLower(test[1]))
RETURN work.id AS id, author.name AS author, collection.title AS collection, work.title AS title,
       work.year AS year, work.tokens AS tokens, work.repeats AS repeats, collection.id AS book,
       coalesce(work.demo, false) AS demo, [name IN coalesce(work.columns, []) | [name, work[name]]] AS columns
ORDER BY author, collection, book, work.position
