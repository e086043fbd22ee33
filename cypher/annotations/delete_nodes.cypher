// Deletes nodes with their edges; gives those of both that hold something of the user's.
// include $source
WITH collect(node) AS nodes
CALL (nodes) {
  UNWIND nodes AS node
  RETURN collect(
    // include annotations/of_node
  ) AS found
}
CALL (nodes) {
  UNWIND nodes AS node
  MATCH (node)-[edge]-()
  RETURN collect(
    // include annotations/of_edge
  ) AS edges
}
FOREACH (node IN nodes | DETACH DELETE node)
RETURN found AS nodes, edges
