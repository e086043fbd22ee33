// The stored projection of every work, onto some colors or all. $colors
MATCH (color:Color:Versehue)
WHERE $colors IS NULL OR color.name IN $colors
CALL (color) {
  MATCH (color)<-[has:HAS_COLOR]-(work:Work:Versehue)
  RETURN work, has
}
RETURN work, color, has.weight AS weight, has.score AS score
