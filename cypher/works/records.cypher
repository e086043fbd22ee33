// All that some works hold, with their poets, books and readings. $ids, $packed
// include works/by_id
MATCH (author:Author:Versehue)-[:WROTE]->(work)-[:IN]->(collection:Collection:Versehue)
OPTIONAL MATCH (reading:VersehueReading {work: id})
RETURN id, author.name AS author, collection.id AS book, properties(work) AS properties,
       CASE WHEN $packed THEN properties(reading) ELSE reading {.file, .basis, .title} END AS reading
