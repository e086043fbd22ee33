// The colors that a word counts for, in each of its senses. $word
MATCH (word:Word:Versehue {lemma: $word})
MATCH (word)-[evokes:EVOKES]->(color:Color)
RETURN color.name AS color, evokes.z AS z,
       evokes.ratio AS ratio, evokes.evidence AS evidence,
       word.kind AS kind, max(word.sense) AS sense
ORDER BY z DESC, color
