// Some of the user's own nodes, with their edges to other nodes of hers. $elements
// include annotations/by_element
RETURN element, labels(node) AS labels, properties(node) AS properties, COLLECT {
  MATCH (node)-[edge]-(other)
  WHERE NOT other:Versehue
  RETURN
  // include annotations/of_edge
} AS edges
