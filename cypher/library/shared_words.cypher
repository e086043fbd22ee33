// The colored words that two poets share, and how often each uses them. $author, $other, $limit
MATCH (study:VersehueStudy)
WITH study, $author AS first, $other AS second
MATCH (author:Author:Versehue)-[:WROTE]->(work)
WHERE author.name IN [first, second] AND work.repeats IS NULL
WITH study, work, author.name = first AS by_first, author.name = second AS by_second
MATCH (work)-[contains:CONTAINS]->(word)
WITH study, word,
     sum(toInteger(by_first) * contains.frequency) AS by_author,
     sum(toInteger(by_second) * contains.frequency) AS by_other
WITH study, word, by_author, by_other, {frequency: 1} AS contains
// include projection/parts
WITH word, by_author, by_other, color
ORDER BY evokes.z DESC, color.name
WITH word, collect(color.name)[0] AS color, by_author, by_other
WITH word.lemma AS lemma, color, sum(by_author) AS by_author, sum(by_other) AS by_other
WHERE by_author > 0 AND by_other > 0
RETURN lemma, color, by_author, by_other
ORDER BY by_author * by_other DESC, lemma, color
LIMIT $limit
