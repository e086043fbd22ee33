// The ids of some authors' works. $keys
UNWIND $keys AS key
MATCH (author:Author:Versehue {key: key})-[:WROTE]->(work:Work:Versehue)
USING INDEX SEEK author:Author(key)
RETURN work.id AS id
