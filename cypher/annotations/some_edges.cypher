// A source for annotations/delete_edges: some of the edges of one node. $element, $limit
MATCH (node)-[edge]-() WHERE elementId(node) = $element
WITH DISTINCT edge LIMIT $limit
