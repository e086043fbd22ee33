// A source for clusters/join: the color that a tie names.
MATCH (member:Color:Versehue {name: tie[0]})
