# Neo4j and the API. Put STORYLINE_NEO4J_PASSWORD and STORYLINE_TOKEN in .env: see docs/guides/setup.md.
name: storyline

services:
  neo4j:
    image: neo4j:2026.08.1
    restart: unless-stopped
    stop_grace_period: 1m
    environment:
      NEO4J_AUTH: neo4j/${STORYLINE_NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
      NEO4J_server_memory_heap_max__size: ${STORYLINE_NEO4J_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${STORYLINE_NEO4J_PAGE_CACHE:-1g}
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      # Neo4j reports its usage over the network unless told not to.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      # It also announces itself on the local network, and reports to a fleet manager.
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
    ports:
      - 127.0.0.1:7474:7474 # Neo4j Browser
      - 127.0.0.1:7687:7687 # Bolt
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, bash, -c, ": < /dev/tcp/127.0.0.1/7687"]
      interval: 5s
      start_period: 2m

  api:
    build: .
    restart: unless-stopped
    init: true
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      STORYLINE_NEO4J_URI: bolt://neo4j:7687
      STORYLINE_NEO4J_PASSWORD: ${STORYLINE_NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
      STORYLINE_TOKEN: ${STORYLINE_TOKEN:?choose the token that clients must send}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - home:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  graph:
  home:
