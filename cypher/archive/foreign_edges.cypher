// How many of versehue's nodes have a relationship of a type that versehue does not write.
MATCH (node:Versehue)
WHERE COUNT { (node)--() } > COUNT { (node)-[:WROTE|IN|CONTAINS|EVOKES|HAS_COLOR|RANKS|IN_COMMUNITY|IN_TOPIC]-() }
RETURN count(node) AS nodes
