// The active lexicon's colors, in its order.
MATCH (color:Color:Versehue)
WHERE color.position IS NOT NULL
RETURN color.name AS name, color.hex AS hex
ORDER BY color.position
