// The poems that use a word most often. $word, $limit
MATCH (word:Word:Versehue {lemma: $word})
MATCH (word)<-[contains:CONTAINS]-(work)
WITH work, sum(contains.frequency) AS frequency
// Grouped first, so that only the leading poems are read.
WITH frequency, collect(work) AS works
ORDER BY frequency DESC
UNWIND works AS work
WITH frequency, work
WHERE work.repeats IS NULL
WITH frequency, work
ORDER BY frequency DESC, work.id
LIMIT $limit
MATCH (author:Author)-[:WROTE]->(work)
RETURN work.id AS id, author.name AS author,
       work.title AS title, frequency
ORDER BY frequency DESC, id
