// The user's own nodes that have just one of some sets of labels. $label_sets
MATCH (node)
WHERE NOT node:Versehue AND any(labels IN $label_sets WHERE
  size(labels) = size(labels(node)) AND all(label IN labels WHERE label IN labels(node)))
RETURN elementId(node) AS element
