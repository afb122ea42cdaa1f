package dev.relation.stack.container;

import dev.relation.stack.install.CondaPrograms;
import dev.relation.stack.install.Neo4jJars;
import dev.relation.stack.program.MySql;
import dev.relation.stack.program.Neo4j;
import dev.relation.stack.program.Program;
import dev.relation.stack.program.Redis;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A store's official image, set up as the store's own process would be. */
record Image(String name, int port, List<String> command, Map<String, String> environment, Map<String, String> files) {
    static Image of(Program store) {
        return switch (store) {
            case MySql mysql ->
                new Image(
                        "mysql:" + CondaPrograms.MYSQL_VERSION,
                        3306,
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
                        List.of("redis-server", "/etc/relation.conf"),
                        Map.of(),
                        Map.of("/etc/relation.conf", redis.configuration()));
            case Neo4j neo4j ->
                new Image("neo4j:" + Neo4jJars.VERSION, 7687, List.of("neo4j"), environment(neo4j), Map.of());
            default -> throw new IllegalArgumentException(store + " has no image");
        };
    }

    private static Map<String, String> environment(Neo4j neo4j) {
        var environment = new HashMap<String, String>();
        Neo4j.SETTINGS.forEach((key, value) ->
                environment.put("NEO4J_" + key.replace("_", "__").replace('.', '_'), value));
        environment.put("NEO4J_AUTH", "neo4j/" + neo4j.endpoint().password());
        return environment;
    }
}
