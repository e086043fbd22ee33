# Neo4j with its Browser, and the versehue command. See docs/neo4j.md.
name: versehue

services:
  # The image would read what follows a slash as a flag. Compose shows only the name of a service that fails.
  password-needs-8-characters-and-no-slash:
    image: neo4j:5.26.30-community
    network_mode: none
    environment:
      PASSWORD: ${NEO4J_PASSWORD:?choose a password of 8 or more characters, without a slash, and put it in NEO4J_PASSWORD}
    entrypoint: ["sh", "-c", "case $$PASSWORD in */*) exit 1;; ????????*) exit 0;; *) exit 1;; esac"]

  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    depends_on:
      password-needs-8-characters-and-no-slash:
        condition: service_completed_successfully
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password and put it in NEO4J_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 512m
    volumes:
      - graph:/data
    healthcheck:
      # cypher-shell reads its login from the environment, which keeps the password out of the process list.
      test: ["CMD-SHELL", "NEO4J_USERNAME=neo4j NEO4J_PASSWORD=\"$${NEO4J_AUTH#neo4j/}\" cypher-shell 'RETURN 1'"]
      interval: 10s
      timeout: 10s
      retries: 12
      start_period: 30s

  versehue:
    profiles: [command]
    build:
      context: ..
      dockerfile: docker/Dockerfile
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?}
    volumes:
      - home:/versehue
      - ${BOOKS:-.}:/books

volumes:
  graph:
  home:
