// The colored words that two poets share, and how often each uses them. $author, $other, $limit
MATCH (study:VersehueStudy)
WITH study, $author AS first, $other AS second
MATCH (author:Author:Versehue)-[:WROTE]->(work)
WHERE author.name IN [first, second] AND work.repeats IS NULL
WITH study, work, author.name = first AS by_first, author.name = second AS by_second
// include projection/parts
WITH by_first, by_second, contains, word, color
ORDER BY evokes.z DESC, color.name
WITH by_first, by_second, contains, word, collect(color.name)[0] AS color
WITH word.lemma AS lemma, color,
     sum(toInteger(by_first) * contains.frequency) AS by_author,
     sum(toInteger(by_second) * contains.frequency) AS by_other
WHERE by_author > 0 AND by_other > 0
RETURN lemma, color, by_author, by_other
ORDER BY by_author * by_other DESC, lemma, color
LIMIT $limit
