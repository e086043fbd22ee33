// The poems that use a word most often. $word, $limit
MATCH (word:Word:Versehue {lemma: $word})
MATCH (word)<-[contains:CONTAINS]-(work)
WHERE work.repeats IS NULL
WITH work, contains.frequency AS frequency
ORDER BY frequency DESC, work.id
LIMIT $limit
MATCH (author:Author)-[:WROTE]->(work)
RETURN work.id AS id, author.name AS author,
       work.title AS title, frequency
ORDER BY frequency DESC, id
