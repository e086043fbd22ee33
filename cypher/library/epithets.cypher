// What a poet gives a color: each color word with the thing that it is said of. $author, $color, $limit
MATCH (study:VersehueStudy)
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)-[tie:HAS_EPITHET]->(thing)
WHERE work.repeats IS NULL
WITH study, tie.word AS term, thing.lemma AS thing, sum(tie.frequency) AS uses
MATCH (word:Word:Versehue {term: term})
USING INDEX SEEK word:Word(term)
// include projection/strongest
WITH word, thing, uses WHERE color = $color
RETURN word.lemma AS word, thing, sum(uses) AS count
ORDER BY count DESC, word, thing
LIMIT $limit
