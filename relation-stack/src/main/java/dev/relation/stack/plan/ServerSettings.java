package dev.relation.stack.plan;

import static dev.relation.stack.host.Loopback.HOST;
import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The Spring settings that make a server an instance of a stack. */
public final class ServerSettings {
    private ServerSettings() {}

    /** Added shards are not among them: a server learns of those from the slot map. */
    public static Map<String, String> of(Plan plan, Instance instance, Map<String, String> overrides) {
        var settings = new HashMap<>(redis(plan));
        settings.putAll(Map.ofEntries(
                entry("logging.structured.format.console", ""),
                entry("server.address", HOST),
                entry("server.port", Integer.toString(instance.httpPort())),
                entry("spring.grpc.server.address", HOST),
                entry("spring.grpc.server.port", Integer.toString(instance.grpcPort())),
                entry(
                        "relation.mysql.urls",
                        plan.mysqlShards().stream()
                                .limit(plan.shape().shards())
                                .map(Endpoint::url)
                                .collect(joining(","))),
                entry("relation.mysql.username", plan.mysql(0).username()),
                entry("relation.mysql.password", plan.mysql(0).password()),
                entry("spring.data.redis.password", plan.secrets().redis()),
                entry("relation.graph.enabled", Boolean.toString(plan.shape().graph())),
                entry("spring.neo4j.uri", plan.neo4j().url()),
                entry("spring.neo4j.authentication.username", plan.neo4j().username()),
                entry("spring.neo4j.authentication.password", plan.neo4j().password()),
                entry("relation.auth.secret", plan.secrets().auth())));
        if (plan.shape().has(Extra.KAFKA)) {
            settings.put("relation.kafka.enabled", "true");
            settings.put("relation.kafka.commands", "true");
            settings.put("spring.kafka.bootstrap-servers", plan.kafka().address());
        }
        if (plan.shape().has(Extra.SEARCH)) {
            settings.put("relation.search.url", plan.search().url());
        }
        settings.putAll(overrides);
        return Map.copyOf(settings);
    }

    private static Map<String, String> redis(Plan plan) {
        return switch (plan.shape().redis()) {
            case SINGLE ->
                Map.of(
                        "spring.data.redis.host",
                        HOST,
                        "spring.data.redis.port",
                        Integer.toString(plan.redis().port()));
            case CLUSTER -> Map.of("spring.data.redis.cluster.nodes", addresses(plan.redisNodes()));
            case SENTINEL ->
                Map.of(
                        "spring.data.redis.sentinel.master", Plan.SENTINEL_MASTER,
                        "spring.data.redis.sentinel.nodes", addresses(plan.sentinels()),
                        "spring.data.redis.sentinel.password", plan.secrets().redis());
        };
    }

    private static String addresses(List<Endpoint> endpoints) {
        return endpoints.stream().map(Endpoint::address).collect(joining(","));
    }
}
