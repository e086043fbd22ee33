// Changes works in place, so that what a user has attached to them stays. A null drops a property. $works
UNWIND $works AS properties
MATCH (work:Work:Versehue {id: properties.id})
USING INDEX SEEK work:Work(id)
SET work += properties
