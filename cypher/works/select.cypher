// Some poets' works or some ids', in some books; a null passes all. $authors, $books, $ids
CALL () {
  // include $source
}
MATCH (work)-[:IN]->(collection:Collection:Versehue)
WHERE $books IS NULL OR collection.id IN $books
WITH work, author.name AS author, collection.title AS collection, collection.id AS book
ORDER BY author, collection, book, work.position, work.id
RETURN collect([work.id, author, collection, work.title, work.year, work.tokens, work.repeats, book,
                coalesce(work.demo, false), work.genre, [name IN work.columns | [name, work[name]]]]) AS rows
