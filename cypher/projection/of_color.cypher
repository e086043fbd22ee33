// A source for other queries here: one color. $color
MATCH (color:Color:Versehue {name: $color})
