// All of versehue's nodes, and of the edges that touch them, that hold something of the user's.
CALL () {
  MATCH (node:Versehue)
  WHERE NOT node:VersehueReading|VersehueUndo|VersehueAside
  RETURN collect(
    // include annotations/of_node
  ) AS nodes
}
CALL () {
  MATCH ()-[edge]->()
  WITH edge WHERE startNode(edge):Versehue OR endNode(edge):Versehue
  RETURN collect(
    // include annotations/of_edge
  ) AS edges
}
RETURN nodes, edges
