// Makes new works under their authors and books, without their words. $groups
UNWIND $groups AS group
MERGE (author:Author:Versehue {key: group.author_key})
ON CREATE SET author.name = group.author
WITH author, group
MATCH (collection:Collection:Versehue {id: group.book})
USING INDEX SEEK collection:Collection(id)
UNWIND group.works AS properties
CREATE (author)-[:WROTE]->(work:Work:Versehue)-[:IN]->(collection)
SET work = properties
