// Makes nodes of the user's own; gives where each is. $nodes
UNWIND $nodes AS row
CREATE (node)
SET node = row.properties, node:$(row.labels)
RETURN elementId(node) AS element
