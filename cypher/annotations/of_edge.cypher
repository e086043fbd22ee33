// An expression: `edge` with its ends, if the user made it or gave it a property; else null. $edge_properties, $keys
CASE WHEN NOT (
  // include annotations/is_ours
) OR any(name IN keys(edge) WHERE NOT name IN $edge_properties[type(edge)]) THEN {
  element: elementId(edge), type: type(edge), properties: properties(edge), is_ours:
  // include annotations/is_ours
  , ends: [end IN [startNode(edge), endNode(edge)] |
           {element: elementId(end), labels: labels(end), keys: [name IN $keys | end[name]]}]
} END
