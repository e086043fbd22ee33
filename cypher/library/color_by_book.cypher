// The mean score for a color of the poems in each of a poet's books. $author, $color
MATCH (:Author:Versehue {name: $author})-[:WROTE]->(work)
WHERE work.repeats IS NULL
MATCH (work)-[:IN]->(book:Collection)
WITH book, work, [(work)-[has:HAS_COLOR]->()
  WHERE has.color = $color | has.score] AS scores
RETURN book.title AS collection, min(work.year) AS year,
       count(work) AS poems, avg(coalesce(scores[0], 0)) AS mean_score
ORDER BY year, collection
