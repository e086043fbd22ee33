// Deletes up to a number of versehue's nodes that have a label, or any but the study's own. $label, $limit
MATCH (node:Versehue)
WHERE NOT node:VersehueStudy AND ($label IS NULL OR $label IN labels(node))
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS deleted
