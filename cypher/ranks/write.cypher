// Stores analyses, each with the centralities of its colors and works as [name or id, birank, share]. $analyses
UNWIND $analyses AS row
CREATE (analysis:Analysis:Versehue)
SET analysis = row.settings
WITH analysis, row
CALL (analysis, row) {
  UNWIND row.colors AS rank
  MATCH (color:Color:Versehue {name: rank[0]})
  CREATE (analysis)-[:RANKS {birank: rank[1], share: rank[2]}]->(color)
}
CALL (analysis, row) {
  UNWIND row.works AS rank
  MATCH (work:Work:Versehue {id: rank[0]})
  USING INDEX SEEK work:Work(id)
  CREATE (analysis)-[:RANKS {birank: rank[1], share: rank[2]}]->(work)
}
