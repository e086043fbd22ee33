// Gives nodes and edges what was set aside of them, and makes the user's own edges again. $rows
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row.ends[0]
MATCH (end) WHERE elementId(end) = row.ends[-1]
CALL (row, start, end) {
  WITH row, start WHERE row.type IS NULL
  SET start += row.properties, start:$(row.labels)
  RETURN true AS is_done
  UNION ALL
  WITH row, start, end WHERE row.is_ours
  MATCH (start)-[edge]->(end) WHERE type(edge) = row.type
  SET edge += row.properties
  RETURN true AS is_done
  UNION ALL
  WITH row, start, end WHERE NOT row.is_ours
  CREATE (start)-[edge:$(row.type)]->(end)
  SET edge = row.properties
  RETURN true AS is_done
}
WITH DISTINCT row.aside AS element
MATCH (aside:VersehueAside) WHERE elementId(aside) = element
DELETE aside
