spring:
  application.name: relation
  config.import: [classpath:http.yml, classpath:grpc.yml]
  main.banner-mode: "off"
  threads.virtual.enabled: true
  lifecycle.timeout-per-shutdown-phase: 10s
  data.redis.repositories.enabled: false
  autoconfigure.exclude:
    # Each of these costs as much as the cached read that it would observe.
    - org.springframework.boot.webmvc.autoconfigure.WebMvcObservationAutoConfiguration
    - org.springframework.boot.grpc.server.autoconfigure.GrpcServerObservationAutoConfiguration
    - org.springframework.boot.data.redis.autoconfigure.observation.LettuceObservationAutoConfiguration

# The health of the stores shows in that of their lanes.
management.health:
  db.enabled: false
  neo4j.enabled: false
  redis.enabled: false

logging.structured.format.console: ecs

logging.level:
  com.github.shyiko: warn
  com.zaxxer.hikari: error
  io.debezium: error
  # These two add a stack trace to each failure of a dead shard, which is already logged in a line.
  io.debezium.connector.mysql.MySqlConnectorTask: "off"
  org.springframework.transaction.support.TransactionTemplate: "off"
  org.apache.kafka: warn
  # Each client would log each try to reach a dead broker, which is already logged in a line.
  org.apache.kafka.clients: error
  org.flywaydb: error
  org.mybatis.spring: error
