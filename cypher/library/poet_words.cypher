// A poet's words for a color. $author, $color, $limit
MATCH (study:VersehueStudy)
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
WHERE work.repeats IS NULL
MATCH (work)-[uses:CONTAINS]->(word)
WITH study, word, count(*) AS poems, sum(uses.frequency) AS frequency
WITH study, word, poems, {frequency: frequency} AS contains
// include projection/parts
WHERE color.name = $color
RETURN word.lemma AS lemma, contains.frequency AS frequency,
       poems, evokes.z AS z, part AS weight
ORDER BY weight DESC, lemma
LIMIT $limit
