// Joins analyses to works. A rank is [analysis, id, birank, share]. $ranks
UNWIND $ranks AS rank
MATCH (analysis) WHERE elementId(analysis) = rank[0]
MATCH (work:Work:Versehue {id: rank[1]})
USING INDEX SEEK work:Work(id)
CREATE (analysis)-[:RANKS {birank: rank[2], share: rank[3]}]->(work)
