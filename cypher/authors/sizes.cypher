// Every author's key, and number of works.
MATCH (author:Author:Versehue)
RETURN author.key AS key, COUNT { (author)-[:WROTE]->() } AS works
