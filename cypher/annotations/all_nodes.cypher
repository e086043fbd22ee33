// A source for annotations/degrees: versehue's nodes with a label, or with any but the study's own. $label
MATCH (node:Versehue)
WHERE NOT node:VersehueStudy AND ($label IS NULL OR $label IN labels(node))
