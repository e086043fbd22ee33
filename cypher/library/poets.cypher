// The poets, with their poems and content words.
MATCH (author:Author:Versehue)-[:WROTE]->(work:Work)
WHERE work.repeats IS NULL
RETURN author.name AS author,
       count(work) AS poems,
       sum(work.tokens) AS tokens
ORDER BY author
