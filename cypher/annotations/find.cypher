// Where the nodes are that some references mean. One has a `label`, and `keys` that the node must have. $references
UNWIND range(0, size($references) - 1) AS place
WITH place, $references[place] AS wanted
CALL (wanted) {
  WITH wanted WHERE wanted.label = 'Work'
  MATCH (node:Work&Versehue {id: wanted.keys.id})
  USING INDEX SEEK node:Work(id)
  RETURN node
  UNION ALL
  WITH wanted WHERE wanted.label = 'Word'
  MATCH (node:Word&Versehue {term: wanted.keys.term})
  USING INDEX SEEK node:Word(term)
  RETURN node
  UNION ALL
  WITH wanted WHERE NOT wanted.label IN ['Work', 'Word', '']
  MATCH (node:Author|Collection|Color|Analysis|Community|Topic|VersehueStudy)
  WHERE node:Versehue AND wanted.label IN labels(node)
  RETURN node
  UNION ALL
  WITH wanted WHERE wanted.label = ''
  MATCH (node) WHERE elementId(node) = wanted.element AND NOT node:Versehue
  RETURN node
}
WITH place, wanted, node
WHERE all(name IN keys(wanted.keys) WHERE node[name] = wanted.keys[name])
  AND all(label IN coalesce(wanted.labels, []) WHERE label IN labels(node))
RETURN place, elementId(node) AS element
