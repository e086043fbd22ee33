// A poet's most central poems by their stored BiRank. $author, $limit
MATCH (study:VersehueStudy)
MATCH (analysis:Analysis:Versehue {author: $author})
WHERE
// include ranks/is_the_studys
MATCH (analysis)-[ranks:RANKS]->(work:Work)
RETURN work.id AS id, work.title AS title,
       ranks.birank AS birank
ORDER BY birank DESC, id
LIMIT $limit
