// The books with one of these author-and-title keys, with what tells their poems apart. $keys
UNWIND $keys AS key
MATCH (collection:Collection:Versehue {key: key})
USING INDEX SEEK collection:Collection(key)
RETURN collection {.*, poems: COLLECT {
  MATCH (collection)<-[:IN]-(work:Work:Versehue)
  RETURN work {.id, .title, .opening}
}} AS book
