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
WHERE by_author > 0 AND by_other > 0 AND
// include projection/admits_word
CALL (word) {
  MATCH (word)-[evokes:EVOKES]->(color)
  RETURN color.name AS color
  ORDER BY evokes.z DESC, color
  LIMIT 1
}
RETURN word.lemma AS lemma, color, by_author, by_other
ORDER BY by_author * by_other DESC, lemma
LIMIT $limit
