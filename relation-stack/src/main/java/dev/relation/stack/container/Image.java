package dev.relation.stack.container;

import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.install.MavenProgram;
import dev.relation.stack.program.Kafka;
import dev.relation.stack.program.MySql;
import dev.relation.stack.program.Neo4j;
import dev.relation.stack.program.OpenSearch;
import dev.relation.stack.program.Program;
import dev.relation.stack.program.Redis;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A store's official image, set up as the store's own process would be. It keeps what it stores in {@code data}. */
record Image(
        String name,
        int port,
        String data,
        List<String> command,
        Map<String, String> environment,
        Map<String, String> files) {
    private static final String KAFKA_DATA = "/var/lib/kafka/data";

    static Image of(Program store) {
        return switch (store) {
            case MySql mysql ->
                new Image(
                        "mysql:" + CondaPrograms.MYSQL_VERSION,
                        3306,
                        "/var/lib/mysql",
                        mysql.options(),
                        Map.of(
                                "MYSQL_ROOT_PASSWORD",
                                mysql.plan().mysqlRoot(mysql.shard()).password(),
                                "MYSQL_INITDB_SKIP_TZINFO",
                                "1"),
                        Map.of("/docker-entrypoint-initdb.d/relation.sql", mysql.serviceAccount()));
            case Redis redis ->
                new Image(
                        "redis:" + CondaPrograms.REDIS_VERSION,
                        6379,
                        "/data",
                        List.of("redis-server", "/etc/relation.conf"),
                        Map.of(),
                        Map.of("/etc/relation.conf", redis.configuration()));
            case Neo4j neo4j ->
                new Image(
                        "neo4j:" + MavenProgram.NEO4J.version(),
                        7687,
                        "/data",
                        List.of("neo4j"),
                        environment(neo4j),
                        Map.of());
            case Kafka kafka ->
                new Image(
                        "apache/kafka:" + MavenProgram.KAFKA.version(),
                        9092,
                        KAFKA_DATA,
                        List.of(),
                        environment(kafka),
                        Map.of());
            case OpenSearch _ ->
                new Image(
                        "opensearchproject/opensearch:" + CondaPrograms.OPENSEARCH_VERSION,
                        9200,
                        "/usr/share/opensearch/data",
                        List.of(),
                        searchEnvironment(),
                        Map.of());
            default -> throw new IllegalArgumentException(store + " has no image");
        };
    }

    /** The broker calls itself to end a transaction, and cannot do so at the address that the host has for it. */
    private static Map<String, String> environment(Kafka kafka) {
        var settings = new HashMap<>(Kafka.SETTINGS);
        settings.putAll(Map.of(
                "listeners", "HOST://:9092,CONTROLLER://localhost:9093,SELF://localhost:9094",
                "advertised.listeners", "HOST://" + kafka.endpoint().address() + ",SELF://localhost:9094",
                "listener.security.protocol.map", "HOST:PLAINTEXT,CONTROLLER:PLAINTEXT,SELF:PLAINTEXT",
                "inter.broker.listener.name", "SELF",
                "controller.quorum.voters", "1@localhost:9093",
                "log.dirs", KAFKA_DATA));
        var environment = new HashMap<String, String>();
        settings.forEach((key, value) ->
                environment.put("KAFKA_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        return environment;
    }

    private static Map<String, String> searchEnvironment() {
        var environment = new HashMap<>(OpenSearch.SETTINGS);
        environment.put("DISABLE_SECURITY_PLUGIN", "true");
        environment.put("DISABLE_INSTALL_DEMO_CONFIG", "true");
        return environment;
    }

    private static Map<String, String> environment(Neo4j neo4j) {
        var environment = new HashMap<String, String>();
        Neo4j.SETTINGS.forEach((key, value) ->
                environment.put("NEO4J_" + key.replace("_", "__").replace('.', '_'), value));
        environment.put("NEO4J_AUTH", "neo4j/" + neo4j.endpoint().password());
        return environment;
    }
}
