// A source for epithets/read: every epithet.
MATCH (work)-[edge:HAS_EPITHET]->(thing)
WHERE work:Work:Versehue AND thing:Word:Versehue
