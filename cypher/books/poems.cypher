// The works of some books. $ids
UNWIND $ids AS id
MATCH (collection:Collection:Versehue {id: id})
USING INDEX SEEK collection:Collection(id)
RETURN id AS book, COLLECT {
  MATCH (collection)<-[:IN]-(work:Work:Versehue)
  RETURN work {.id, .opening}
} AS poems
