// Gives works another poet or book. What a user has set on those two edges goes along. $works
UNWIND $works AS row
MATCH (:Author:Versehue)-[wrote:WROTE]->(work:Work:Versehue {id: row.id})-[in:IN]->(:Collection:Versehue)
USING INDEX SEEK work:Work(id)
MATCH (collection:Collection:Versehue {id: row.book})
MERGE (author:Author:Versehue {key: row.author_key})
ON CREATE SET author.name = row.author
CREATE (author)-[writes:WROTE]->(work)-[into:IN]->(collection)
SET writes = properties(wrote), into = properties(in)
DELETE wrote, in
