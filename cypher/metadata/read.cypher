// The metadata that the scholar has added to poets, books and poems. $names, $prefix
MATCH (node:Author|Collection|Work)
WHERE node:Versehue
WITH node, [name IN $names WHERE node[$prefix + name] IS NOT NULL | [name, node[$prefix + name]]] AS cells
WHERE size(cells) > 0
RETURN CASE WHEN node:Author THEN 'poet' WHEN node:Collection THEN 'book' ELSE 'poem' END AS level,
       CASE WHEN node:Author THEN node.name ELSE node.id END AS key, cells
