// Stores communities or topics, without their members. Gives where each is. $label, $groups
UNWIND $groups AS about
CREATE (group:$($label):Versehue)
SET group = about
RETURN elementId(group) AS node
