// Why a poem has a color: what each word adds. $poem, $color
MATCH (study:VersehueStudy)
MATCH (work:Work:Versehue {id: $poem})-[contains:CONTAINS]->(word)
// include projection/parts
WHERE color.name = $color
RETURN word.lemma AS lemma,
       contains.frequency AS frequency, evokes.z AS z,
       part AS weight
ORDER BY weight DESC, lemma
