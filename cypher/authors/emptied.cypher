// A source for annotations/delete_nodes: the poets and books without a work, and the colors that the lexicon lacks.
MATCH (node:Author|Collection|Color)
WHERE node:Versehue AND CASE WHEN node:Color THEN node.position IS NULL
                             WHEN node:Author THEN NOT EXISTS { (node)-[:WROTE]->(:Work&Versehue) }
                             ELSE NOT EXISTS { (node)<-[:IN]-(:Work&Versehue) } END
