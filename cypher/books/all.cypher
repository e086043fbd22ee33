// Every book, without its poems.
MATCH (collection:Collection:Versehue)
RETURN collection {.id, .key, .title, .author, .file, .source, .given, .demo} AS book
ORDER BY book.id
