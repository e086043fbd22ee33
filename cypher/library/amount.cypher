// How many of a poet's words have each color, and their rate in 1,000 content words. $author
MATCH (study:VersehueStudy)
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
WHERE work.repeats IS NULL
WITH study, collect(work) AS works, sum(work.tokens) AS tokens
UNWIND works AS work
MATCH (work)-[uses:CONTAINS]->(word)
WITH study, tokens, word, sum(uses.frequency) AS uses
// include projection/strongest
UNWIND ['all', color] AS name
WITH name, tokens, sum(uses) AS count
RETURN name AS color, count, round(1000.0 * count / tokens, 10) AS rate
ORDER BY count DESC, color
