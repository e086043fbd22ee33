// The study's words that call up a color most. $color, $limit
MATCH (color:Color:Versehue {name: $color})
MATCH (color)<-[evokes:EVOKES]-(word)
// Grouped first, so that only the leading words are read.
WITH evokes.z AS z, collect(word) AS words
ORDER BY z DESC
UNWIND words AS word
WITH z, word
ORDER BY z DESC, word.lemma
LIMIT $limit
RETURN word.lemma AS lemma, z,
       word.evidence AS evidence
