// Joins members to communities or topics. A tie is [group, side, name, weight]. $type, $ties
UNWIND $ties AS tie
MATCH (group) WHERE elementId(group) = tie[0]
CALL (tie) {
  WITH tie WHERE tie[1] = 'colors'
  MATCH (member:Color:Versehue {name: tie[2]})
  RETURN member
  UNION ALL
  WITH tie WHERE tie[1] = 'words'
  MATCH (member:Word:Versehue {term: tie[2]})
  USING INDEX member:Word(term)
  RETURN member
  UNION ALL
  WITH tie WHERE tie[1] = 'works'
  MATCH (member:Work:Versehue {id: tie[2]})
  USING INDEX member:Work(id)
  RETURN member
}
CREATE (member)-[:$($type) {weight: tie[3]}]->(group)
