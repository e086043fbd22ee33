"""The only user of the Neo4j driver: the connection, the schema and the local server."""
