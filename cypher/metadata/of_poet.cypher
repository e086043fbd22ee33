// Adds to a poet's properties, and gives them all. $key, $properties
MATCH (author:Author:Versehue {key: $key})
SET author += $properties
RETURN properties(author) AS properties
