// A poem, its most colored words and their colors, as a picture. $poem, $limit
MATCH (study:VersehueStudy)
MATCH (work:Work:Versehue {id: $poem})
// include projection/parts
WITH work, contains, word, evokes, color
ORDER BY part DESC, word.lemma, color.name
LIMIT $limit
MATCH path = (work)-[contains]->(word)-[evokes]->(color)
RETURN path
