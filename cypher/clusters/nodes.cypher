// A source for annotations/delete_nodes: the stored communities, or the stored topics. $label
MATCH (node:Community|Topic)
WHERE node:Versehue AND $label IN labels(node)
