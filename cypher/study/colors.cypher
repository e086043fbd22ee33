// The active lexicon's colors, in its order.
MATCH (color:Color:Versehue)
RETURN color.name AS name, color.hex AS hex
ORDER BY color.position
