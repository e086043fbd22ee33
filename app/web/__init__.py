"""The two local sites: the reading room, and Neo4j Browser made ready for the study."""
