// Stores analyses that are not there yet, with their colors as [name, birank, share]. Gives where each is. $analyses
UNWIND $analyses AS row
WITH row
WHERE NOT EXISTS {
  MATCH (known:Analysis:Versehue {author: row.settings.author})
  WHERE all(name IN keys(row.settings) WHERE known[name] = row.settings[name])
}
CREATE (analysis:Analysis:Versehue)
SET analysis = row.settings
WITH analysis, row
CALL (analysis, row) {
  UNWIND row.colors AS rank
  MATCH (color:Color:Versehue {name: rank[0]})
  CREATE (analysis)-[:RANKS {birank: rank[1], share: rank[2]}]->(color)
}
RETURN analysis.author AS author, elementId(analysis) AS node
