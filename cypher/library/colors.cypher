// The colors of the study's lexicon.
MATCH (color:Color:Versehue)
RETURN color
ORDER BY color.position
