// From format 1: the settings that it lacked, and what tells a table's books from those of a file that was replaced.
CALL () {
  MATCH (node:VersehueStudy|Analysis)
  WHERE node:Versehue
  SET node.reading = 'context'
}
CALL () {
  MATCH (study:VersehueStudy)
  REMOVE study.demo, study.pending_after
}
MATCH (book:Collection:Versehue)
WITH book.source AS source, collect(book) AS books
UNWIND books AS book
WITH book, size(books) > 1 AND book.among_others IS NULL AND book.digest IS NOT NULL AS is_apart,
     COLLECT { MATCH (book)<-[:IN]-()<-[:WROTE]-(poet:Author) RETURN DISTINCT poet.name } AS poets
SET book.source = CASE WHEN is_apart THEN null ELSE book.source END,
    book.author = coalesce(book.author, CASE size(poets) WHEN 1 THEN poets[0] ELSE '' END)
REMOVE book.digest, book.has_text, book.among_others
