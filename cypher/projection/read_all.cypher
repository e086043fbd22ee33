// The stored weights or scores of every work that is no reprint, for some colors. $colors, $measure
MATCH (color:Color:Versehue)
WHERE color.name IN $colors
CALL (color) {
  MATCH (color)<-[has:HAS_COLOR]-(work:Work:Versehue)
  WHERE work.repeats IS NULL
  RETURN collect(work.id) AS ids, collect(has[$measure]) AS values
}
RETURN color.name AS color, ids, values
