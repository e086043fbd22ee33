// A condition: this word's tie to this color counts. $threshold
evokes.z >= $threshold AND color:Color:Versehue
