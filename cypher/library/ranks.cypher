// A poet's colors by their stored BiRank. $author
MATCH (study:VersehueStudy)
MATCH (analysis:Analysis:Versehue {author: $author})
WHERE
// include ranks/is_the_studys
MATCH (analysis)-[ranks:RANKS]->(color:Color)
RETURN color.name AS color,
       ranks.birank AS birank, ranks.share AS share
ORDER BY birank DESC, color
