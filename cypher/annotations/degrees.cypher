// Where some nodes are, and how many edges each has.
// include $source
RETURN elementId(node) AS node, COUNT { (node)--() } AS edges
