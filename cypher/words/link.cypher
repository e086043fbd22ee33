// Gives words a lexicon's colors. A row's colors are [position, z, ratio], for each z above zero. $rows
WITH COLLECT { MATCH (color:Color:Versehue) WHERE color.position IS NOT NULL RETURN color ORDER BY color.position } AS colors
// include $source
SET word += row.about
WITH colors, word, row
UNWIND row.colors AS link
WITH word, row, link, colors[link[0]] AS color
CREATE (word)-[:EVOKES {z: link[1], ratio: link[2], evidence: row.about.evidence}]->(color)
