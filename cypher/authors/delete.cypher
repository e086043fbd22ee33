// Deletes authors who have no work left. $names
MATCH (author:Author:Versehue)
WHERE author.name IN $names
DETACH DELETE author
