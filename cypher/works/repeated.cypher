// Some authors' works that repeat an earlier printing. $keys
UNWIND $keys AS key
MATCH (author:Author:Versehue {key: key})-[:WROTE]->(work:Work:Versehue)
USING INDEX SEEK author:Author(key)
WHERE work.repeats IS NOT NULL
RETURN work.id AS id, work.title AS title, work.repeats AS repeats
ORDER BY title
