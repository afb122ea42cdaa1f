package dev.relation.tests.faults;

import dev.relation.tests.mysql.Sql;
import java.util.Map;
import org.neo4j.driver.Driver;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** What someone might do to a copy by hand. All but the damage to the totals concerns the star of the scene. */
enum Damage {
    FOLLOWER_MISSING("follower"),
    FOLLOWER_MISSING_AT_THE_OTHER_END("follower"),
    FOLLOWER_EXTRA("follower"),
    FOLLOWER_WRONG("follower"),
    FOLLOWER_COUNT("counts"),
    FOLLOWING_COUNT("counts"),
    TOTALS("counts"),
    CACHED_COUNT("redis"),
    CACHED_LIST("redis"),
    GRAPH_MISSING("neo4j"),
    GRAPH_EXTRA("neo4j"),
    GRAPH_WRONG("neo4j");

    /** The name that a verification reports it under. */
    final String report;

    Damage(String report) {
        this.report = report;
    }

    String copy() {
        return report.equals("counts") ? "follower" : report;
    }

    void strike(Scene scene) {
        long star = scene.star();
        Sql home = Sql.ofService(0);
        var redis = new StringRedisTemplate(scene.backend().bean(RedisConnectionFactory.class));
        String fansFollow = "MATCH (:User {user_id: $fan})-[r:Follow]->() ";
        switch (this) {
            case FOLLOWER_MISSING -> home.run("DELETE FROM follower WHERE from_id = " + scene.fan());
            case FOLLOWER_MISSING_AT_THE_OTHER_END ->
                Sql.ofService(1).run("DELETE FROM follower WHERE to_id = " + scene.idol());
            case FOLLOWER_EXTRA -> home.run("""
                    INSERT INTO follower
                        (to_id, from_id, version, state, since, blocking, blocking_since, muting, muting_since, sequence)
                    VALUES (%d, %d, 99, 2, 5, 0, 0, 0, 0, 0)
                    """.formatted(star, scene.idol()));
            case FOLLOWER_WRONG ->
                home.run(
                        "UPDATE follower SET since = 5 WHERE to_id = %d AND from_id = %d".formatted(star, scene.fan()));
            case FOLLOWER_COUNT -> home.run("UPDATE follower_count SET followers = 99 WHERE user_id = " + star);
            case FOLLOWING_COUNT -> home.run("UPDATE account SET following = 0 WHERE user_id = " + star);
            case TOTALS -> home.run("UPDATE totals SET users = users + 7, follows = follows - 1");
            case CACHED_COUNT -> redis.opsForHash().put("relation:{" + star + "}:in:head", "count", "99");
            case CACHED_LIST -> redis.opsForZSet().removeRange("relation:{" + star + "}:in:list", 0, 0);
            case GRAPH_MISSING -> cypher(scene, fansFollow + "DELETE r");
            case GRAPH_WRONG -> cypher(scene, fansFollow + "SET r.follow_time = 5");
            case GRAPH_EXTRA -> cypher(scene, """
                    MATCH (a:User {user_id: $star}), (b:User {user_id: $fan})
                    CREATE (a)-[:Follow {from_id: $star, to_id: $fan, follow_time: 5}]->(b)
                    """);
        }
    }

    private static void cypher(Scene scene, String statement) {
        try (var session = scene.backend().bean(Driver.class).session()) {
            session.run(statement, Map.of("star", scene.star(), "fan", scene.fan()))
                    .consume();
        }
    }
}
