// The study's words that call up a color most. $color, $limit
MATCH (color:Color:Versehue {name: $color})
MATCH (color)<-[evokes:EVOKES]-(word)
// Grouped first, so that only the leading words are read.
WITH evokes.z AS z, collect(word) AS words
ORDER BY z DESC
UNWIND words AS word
RETURN DISTINCT word.lemma AS lemma, z,
       word.evidence AS evidence, word.kind AS kind
ORDER BY z DESC, lemma
LIMIT $limit
