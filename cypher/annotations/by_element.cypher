// A source for other queries: the nodes at some places. $elements
UNWIND $elements AS element
MATCH (node) WHERE elementId(node) = element
