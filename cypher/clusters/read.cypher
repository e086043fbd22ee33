// The stored communities or topics, in the shape that they were written in. $label
MATCH (group:Community|Topic)
WHERE group:Versehue AND $label IN labels(group)
CALL (group) {
  MATCH (member:Versehue)-[tie:IN_COMMUNITY|IN_TOPIC]->(group)
  WITH member, [CASE WHEN member:Work THEN member.id WHEN member:Word THEN member.term ELSE member.name END,
                tie.weight] AS link
  ORDER BY link[1] DESC, link[0]
  RETURN collect(CASE WHEN member:Color THEN link END) AS colors,
         collect(CASE WHEN member:Word THEN link END) AS words,
         collect(CASE WHEN member:Work THEN link END) AS works
}
RETURN properties(group) AS about, colors, words, works
ORDER BY group.number
