// The colors that a word calls up more than most words do. $word
MATCH (word:Word:Versehue {lemma: $word})
MATCH (word)-[evokes:EVOKES]->(color:Color)
RETURN color.name AS color, evokes.z AS z,
       evokes.ratio AS ratio, evokes.evidence AS evidence
ORDER BY z DESC, color
