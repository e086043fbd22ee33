// An expression: whether `edge` is of a type, and between the kinds of node, that versehue writes.
startNode(edge):Versehue AND endNode(edge):Versehue AND CASE type(edge)
  WHEN 'CONTAINS' THEN startNode(edge):Work AND endNode(edge):Word
  WHEN 'HAS_EPITHET' THEN startNode(edge):Work AND endNode(edge):Word
  WHEN 'EVOKES' THEN startNode(edge):Word AND endNode(edge):Color
  WHEN 'HAS_COLOR' THEN startNode(edge):Work AND endNode(edge):Color
  WHEN 'WROTE' THEN startNode(edge):Author AND endNode(edge):Work
  WHEN 'IN' THEN startNode(edge):Work AND endNode(edge):Collection
  WHEN 'RANKS' THEN startNode(edge):Analysis AND endNode(edge):Work|Color
  WHEN 'IN_COMMUNITY' THEN endNode(edge):Community
  WHEN 'IN_TOPIC' THEN endNode(edge):Topic
  ELSE false
END
