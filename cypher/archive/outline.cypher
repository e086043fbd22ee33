// The properties of every book, and the settings of every stored analysis.
RETURN COLLECT {
  MATCH (collection:Collection:Versehue)
  RETURN properties(collection) ORDER BY collection.id
} AS books, COLLECT {
  MATCH (analysis:Analysis:Versehue)
  RETURN properties(analysis)
} AS analyses
