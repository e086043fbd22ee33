// A poem, its most colored words and their colors, as a picture. $poem, $limit
MATCH (study:VersehueStudy)
MATCH (work:Work:Versehue {id: $poem})
MATCH path = (work)-[contains:CONTAINS]->(word)-[evokes:EVOKES]->(color)
WHERE
// include projection/admits_word
AND
// include projection/admits_color
RETURN path
ORDER BY contains.frequency * evokes.z DESC, word.lemma, color.name
LIMIT $limit
