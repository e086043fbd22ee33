// A source for annotations/delete_edges and projection/update: the ties of some works to one color. $color, $rows
// include projection/rows
CALL (work, color) {
  MATCH (work)-[edge:HAS_COLOR]->(other)
  WHERE other = color
  RETURN edge
}
