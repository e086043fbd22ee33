// The study's words that call up a color most. $color, $limit
MATCH (color:Color:Versehue {name: $color})
MATCH (color)<-[evokes:EVOKES]-(word)
WITH word, evokes
ORDER BY evokes.z DESC, word.lemma
LIMIT $limit
RETURN word.lemma AS lemma, evokes.z AS z,
       evokes.evidence AS evidence
