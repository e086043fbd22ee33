// Every author.
MATCH (author:Author:Versehue)
RETURN author.name AS name, author.key AS key
ORDER BY name
