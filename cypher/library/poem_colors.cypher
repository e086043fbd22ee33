// A poem's colors. $poem
MATCH (work:Work:Versehue {id: $poem})
MATCH (work)-[has:HAS_COLOR]->(color:Color)
RETURN color.name AS color,
       has.weight AS weight, has.score AS score
ORDER BY weight DESC, color
