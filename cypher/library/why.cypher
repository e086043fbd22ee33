// Why a poem has a color: what each word adds. $poem, $color
MATCH (study:VersehueStudy)
MATCH (work:Work:Versehue {id: $poem})
// include projection/parts
WHERE color.name = $color
RETURN word.lemma AS lemma,
       sum(contains.frequency) AS frequency, evokes.z AS z,
       sum(part) AS weight, word.kind AS kind
ORDER BY weight DESC, lemma, z
