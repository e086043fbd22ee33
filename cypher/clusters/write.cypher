// Stores communities or topics. Their colors, words and works are each [name, weight]. $label, $type, $groups
UNWIND $groups AS row
CREATE (group:$($label):Versehue)
SET group = row.about
WITH group, row
CALL (group, row) {
  CALL (row) {
    UNWIND row.colors AS link
    MATCH (member:Color:Versehue {name: link[0]})
    RETURN member, link
    UNION ALL
    UNWIND row.words AS link
    MATCH (member:Word:Versehue {lemma: link[0]})
    USING INDEX member:Word(lemma)
    RETURN member, link
    UNION ALL
    UNWIND row.works AS link
    MATCH (member:Work:Versehue {id: link[0]})
    USING INDEX member:Work(id)
    RETURN member, link
  }
  CREATE (member)-[:$($type) {weight: link[1]}]->(group)
}
