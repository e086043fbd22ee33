// An expression: `node`, if it may have a label or a property of the user's; else null. $node_properties, $keys
CASE WHEN size(labels(node)) > 2 OR any(name IN keys(node) WHERE NOT (
  name IN coalesce(node.columns, []) OR any(label IN labels(node) WHERE name IN coalesce($node_properties[label], []))
)) THEN {labels: labels(node), keys: [name IN $keys | node[name]], properties: properties(node)} END
