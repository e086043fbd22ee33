// Writes books' own nodes. $books
UNWIND $books AS row
MERGE (collection:Collection:Versehue {id: row.id})
SET collection += row
