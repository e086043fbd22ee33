"""The Neo4j Community server that versehue runs when NEO4J_URI names no other."""
