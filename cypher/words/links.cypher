// Some words or all, as columns, and their ties to colors as [place of the word, color position, z].
// include $source
WITH collect(word) AS words
RETURN [word IN words | word.term] AS terms, [word IN words | coalesce(word.kind, '')] AS kinds,
       [word IN words | coalesce(word.evidence, '')] AS evidence, COLLECT {
  UNWIND range(0, size(words) - 1) AS place
  WITH place, words[place] AS word
  WHERE word.peak > 0
  MATCH (word)-[evokes:EVOKES]->(color:Color:Versehue)
  WHERE color.position IS NOT NULL
  RETURN [place, color.position, evokes.z]
} AS ties
