// A source for annotations/delete_nodes: the analyses of some poets, or of all. $authors
MATCH (node:Analysis:Versehue)
WHERE $authors IS NULL OR node.author IN $authors
