# The stack of `./relation up`, in containers. `./relation up --docker` generates the passwords and starts it.
# `--with kafka,search` adds the profiles of those names. Only the server's two ports and Kafka's are published, on loopback.

x-mysql: &mysql
  image: mysql:9.6
  environment:
    MYSQL_ROOT_PASSWORD: ${RELATION_MYSQL_ROOT_PASSWORD:?start this with ./relation up --docker}
    MYSQL_DATABASE: relation
    MYSQL_INITDB_SKIP_TZINFO: "1"
  configs:
    - { source: mysql, target: /etc/mysql/conf.d/relation.cnf }
    - { source: mysql-login, target: /docker-entrypoint-initdb.d/1-login.sql }
    - { source: mysql-grants, target: /docker-entrypoint-initdb.d/2-grants.sql }
  healthcheck:
    # Over TCP, which the server that runs the set-up does not listen on.
    test: [CMD, mysqladmin, ping, --host=127.0.0.1]
    interval: 2s
    start_period: 3m

services:
  mysql-0:
    <<: *mysql
    command: [--server-id=1]
    volumes: [mysql-0:/var/lib/mysql]

  mysql-1:
    <<: *mysql
    command: [--server-id=2]
    volumes: [mysql-1:/var/lib/mysql]

  redis:
    image: redis:8.8
    command: [redis-server, /etc/relation.conf]
    configs:
      - { source: redis, target: /etc/relation.conf }
    environment:
      REDISCLI_AUTH: ${RELATION_REDIS_PASSWORD:?}
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 3m

  neo4j:
    image: neo4j:2026.08.1
    environment:
      NEO4J_AUTH: neo4j/${RELATION_NEO4J_PASSWORD:?}
      NEO4J_server_http_enabled: "false"
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
    volumes: [neo4j:/data]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/7687"]
      interval: 2s
      start_period: 3m

  kafka:
    image: apache/kafka:4.3.1
    profiles: [kafka]
    ports:
      - 127.0.0.1:${RELATION_KAFKA_PORT:-8100}:9094
    environment:
      KAFKA_HEAP_OPTS: -Xmx512m
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      # A broker tells each client where to find it, and that differs between the server and the host.
      KAFKA_LISTENERS: INSIDE://:9092,CONTROLLER://localhost:9093,HOST://:9094
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,HOST://127.0.0.1:${RELATION_KAFKA_PORT:-8100}
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,CONTROLLER:PLAINTEXT,HOST:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "1"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_BROKER_SESSION_TIMEOUT_MS: "3000"
      KAFKA_BROKER_HEARTBEAT_INTERVAL_MS: "250"
      KAFKA_LOG_INDEX_SIZE_MAX_BYTES: "262144"
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/9092"]
      interval: 2s
      start_period: 3m

  search:
    image: opensearchproject/opensearch:3.5.0
    profiles: [search]
    environment:
      OPENSEARCH_JAVA_OPTS: -Xms1g -Xmx1g
      DISABLE_SECURITY_PLUGIN: "true"
      DISABLE_INSTALL_DEMO_CONFIG: "true"
      discovery.type: single-node
      cluster.routing.allocation.disk.watermark.low: 400mb
      cluster.routing.allocation.disk.watermark.high: 300mb
      cluster.routing.allocation.disk.watermark.flood_stage: 200mb
    volumes: [search:/usr/share/opensearch/data]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=1s"]
      interval: 2s
      start_period: 3m

  server:
    build: .
    image: relation:local
    depends_on:
      mysql-0: { condition: service_healthy }
      mysql-1: { condition: service_healthy }
      redis: { condition: service_healthy }
      neo4j: { condition: service_healthy }
    ports:
      - 127.0.0.1:${RELATION_HTTP_PORT:-8080}:${RELATION_HTTP_PORT:-8080}
      - 127.0.0.1:${RELATION_GRPC_PORT:-8081}:${RELATION_GRPC_PORT:-8081}
    environment:
      JDK_JAVA_OPTIONS: -Xms2g -Xmx2g
      SERVER_PORT: ${RELATION_HTTP_PORT:-8080}
      LOGGING_STRUCTURED_FORMAT_CONSOLE: ""
      SPRING_GRPC_SERVER_PORT: ${RELATION_GRPC_PORT:-8081}
      RELATION_MYSQL_URLS: "jdbc:mysql://mysql-0:3306/relation?sslMode=DISABLED&allowPublicKeyRetrieval=true,\
        jdbc:mysql://mysql-1:3306/relation?sslMode=DISABLED&allowPublicKeyRetrieval=true"
      RELATION_MYSQL_USERNAME: relation
      RELATION_MYSQL_PASSWORD: ${RELATION_MYSQL_PASSWORD:?}
      SPRING_DATA_REDIS_HOST: redis
      SPRING_DATA_REDIS_PASSWORD: ${RELATION_REDIS_PASSWORD:?}
      SPRING_NEO4J_URI: bolt://neo4j:7687
      SPRING_NEO4J_AUTHENTICATION_USERNAME: neo4j
      SPRING_NEO4J_AUTHENTICATION_PASSWORD: ${RELATION_NEO4J_PASSWORD:?}
      RELATION_AUTH_SECRET: ${RELATION_AUTH_SECRET:?}
      # Passed on only if they are set, as `up --with` does beside each profile.
      RELATION_KAFKA_ENABLED:
      RELATION_KAFKA_COMMANDS:
      SPRING_KAFKA_BOOTSTRAP_SERVERS:
      RELATION_SEARCH_URL:
    healthcheck:
      # In bash alone, so that the image needs no HTTP client.
      test:
        - CMD
        - bash
        - -c
        - >-
          exec 3<>/dev/tcp/127.0.0.1/$$SERVER_PORT
          && printf 'GET /actuator/health/readiness HTTP/1.0\r\n\r\n' >&3
          && read -r _ status _ <&3 && [[ $$status == 200* ]]
      interval: 2s
      start_period: 3m

  # The command line, on the server's network, so that an address it prints is right outside too.
  cli:
    image: relation:local
    pull_policy: never
    profiles: [cli]
    network_mode: service:server
    entrypoint: [relation]
    environment:
      RELATION_URL: http://127.0.0.1:${RELATION_HTTP_PORT:-8080}
      RELATION_AUTH_SECRET: ${RELATION_AUTH_SECRET:?}

configs:
  mysql:
    content: |
      [mysqld]
      gtid-mode = ON
      enforce-gtid-consistency = ON
      binlog-row-image = FULL
      binlog-expire-logs-seconds = 259200
      sync-binlog = 1
      innodb-flush-log-at-trx-commit = 1
      innodb-buffer-pool-size = 2G
      innodb-redo-log-capacity = 512M
      innodb-max-dirty-pages-pct-lwm = 0
      max-connections = 500
      local-infile = ON
      innodb-adaptive-hash-index = ON
      default-time-zone = +00:00
      mysqlx = OFF
      performance-schema = OFF
  # The image's own MYSQL_USER would be granted everything on the database.
  mysql-login:
    content: |
      CREATE USER relation IDENTIFIED BY '${RELATION_MYSQL_PASSWORD:?}';
  mysql-grants:
    file: deploy/mysql/grants.sql
  redis:
    content: |
      requirepass ${RELATION_REDIS_PASSWORD:?}
      maxmemory 512mb
      maxmemory-policy allkeys-lru
      save ""

volumes:
  mysql-0:
  mysql-1:
  neo4j:
  kafka:
  search:
