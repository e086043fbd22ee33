// Deletes the stored communities, or the stored topics. $label
MATCH (group:Community|Topic)
WHERE group:Versehue AND $label IN labels(group)
DETACH DELETE group
