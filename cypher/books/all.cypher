// Every book, without its poems.
MATCH (collection:Collection:Versehue)
RETURN collection {.id, .title, .source, .demo, .among_others} AS book
