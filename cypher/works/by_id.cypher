// A part of other queries: the works with the given ids. $ids
UNWIND $ids AS id
MATCH (work:Work:Versehue {id: id})
USING INDEX SEEK work:Work(id)
