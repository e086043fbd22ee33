// Sets properties of poets by name, or of books or poems by id. $level, $rows
UNWIND $rows AS row
CALL (row) {
  WITH row WHERE $level = 'poet'
  MATCH (node:Author:Versehue {name: row.key})
  RETURN node
  UNION ALL
  WITH row WHERE $level = 'book'
  MATCH (node:Collection:Versehue {id: row.key})
  RETURN node
  UNION ALL
  WITH row WHERE $level = 'poem'
  MATCH (node:Work:Versehue {id: row.key})
  USING INDEX SEEK node:Work(id)
  RETURN node
}
SET node += row.cells
