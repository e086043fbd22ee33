// How many works each book has.
MATCH (collection:Collection:Versehue)
RETURN collection.id AS id, COUNT { (collection)<-[:IN]-(:Work:Versehue) } AS works
