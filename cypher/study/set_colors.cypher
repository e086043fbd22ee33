// Makes or changes color nodes. Each has a label of its own, for Neo4j Browser's style. $colors
CALL () {
  MATCH (color:Color:Versehue)
  WHERE NOT color.name IN [row IN $colors | row.name]
  SET color.position = null
}
UNWIND $colors AS row
MERGE (color:Color:Versehue {name: row.name})
SET color.hex = row.hex, color.position = row.position
SET color:$(row.label)
