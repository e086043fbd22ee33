// A poet's words for a color. $author, $color, $limit
MATCH (study:VersehueStudy)
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
WHERE work.repeats IS NULL
// include projection/parts
WHERE color.name = $color
RETURN word.lemma AS lemma, sum(contains.frequency) AS frequency,
       count(DISTINCT work) AS poems, evokes.z AS z,
       round(sum(part), 10) AS weight, word.kind AS kind
ORDER BY weight DESC, lemma, z
LIMIT $limit
