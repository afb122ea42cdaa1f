package dev.relation.tests.http;

import static dev.relation.tests.http.Api.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Origin;
import dev.relation.core.shard.SlotMap;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.tests.SharedService;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * One instance only replicates, and reaches Neo4j by its routing driver. Another only serves. The first shard has a
 * replica.
 */
class FleetIT {

    private static final List<ConfigurableApplicationContext> INSTANCES = new ArrayList<>();

    private static Stack stack;
    private static Client replicator;
    private static Client server;

    @BeforeAll
    static void start(@TempDir Path home) {
        stack = Stack.up(home, StackOptions.defaults().withFreePorts().withReplica());
        replicator = start(Map.of(
                "relation.role",
                "replicate",
                "spring.neo4j.uri",
                stack.plan().neo4j().url().replace("bolt:", "neo4j:")));
        server = start(Map.of("relation.role", "serve"));
        server.sync();
    }

    @AfterAll
    static void stop() {
        INSTANCES.forEach(ConfigurableApplicationContext::close);
        stack.purge();
    }

    @Test
    void eachInstanceKeepsToItsRole() {
        Reply follow = server.put(user(11, "following", 12)).ok();

        for (String store : List.of("mysql", "redis", "neo4j")) {
            assertThat(server.after(follow)
                            .pinnedTo(store)
                            .read(user(12, "followers"))
                            .ids())
                    .containsExactly(11L);
        }
        replicator.get(user(12, "followers")).problem(503, "unavailable");
        await().untilAsserted(() ->
                assertThat(INSTANCES.get(0).getBean(Lanes.class).origins()).allMatch(Origin::holdsLease));
        assertThat(INSTANCES.get(1).getBean(Lanes.class).origins()).noneMatch(Origin::holdsLease);
    }

    @Test
    void withTheGraphSwitchedOffEverythingStillAnswers() {
        server.put(user(21, "following", 22)).ok();
        Reply last = server.put(user(22, "following", 23)).ok();
        Client plain = start(Map.of("relation.role", "serve", "relation.graph.enabled", "false"));

        assertThat(plain.after(last).read(user(21, "known-followers", 23)).ids())
                .containsExactly(22L);
        assertThat(plain.get(user(21, "blocking")).ids()).isEmpty();
        assertThat(plain.post("/v1/admin/verify?user=21").ok().json().findValuesAsString("copy"))
                .contains("follower")
                .doesNotContain("neo4j");
        assertThat(plain.get("/v1/admin/status").ok().json().toString()).doesNotContain("neo4j");
        plain.pinnedTo("neo4j").get(user(21, "following")).problem(400, "invalid");
        plain.post("/v1/admin/rebuild/neo4j").problem(400, "invalid");
        INSTANCES.removeLast().close();
    }

    @Test
    void afterAPromotionThatLosesWritesEveryCopyForgetsThem() {
        SlotMap slots = SlotMap.even(2);
        List<Long> near = LongStream.range(100, 200)
                .filter(id -> slots.shardOf(id) == 0)
                .boxed()
                .toList();
        long far = LongStream.range(100, 200)
                .filter(id -> slots.shardOf(id) == 1)
                .findFirst()
                .orElseThrow();
        long fan = near.get(0);
        long blocker = near.get(1);
        long lost = near.get(2);
        Reply kept = server.put(user(fan, "following", far)).ok();

        stack.detachReplica("mysql-0");
        server.put(user(fan, "following", lost)).ok();
        server.put(user(lost, "following", far)).ok();
        server.put(user(blocker, "blocking", far)).ok();
        server.sync();
        assertEveryCopy(user(fan, "following"), lost, far);
        assertEveryCopy(user(far, "followers"), lost, fan);
        stack.promote("mysql-0");

        // This takes the sequence number that the lost follow had.
        await().until(() -> server.put(user(fan, "following", 999)).status() == 200);
        server.sync();
        assertEveryCopy(user(fan, "following"), 999L, far);
        assertEveryCopy(user(far, "followers"), fan);
        assertThat(server.after(kept).read(user(far, "followers")).ids()).containsExactly(fan);
        assertThat(server.put(user(far, "following", blocker)).changed()).isTrue();
        assertThat(server.post("/v1/admin/verify").ok().json().findValuesAsString("differences"))
                .containsOnly("0");
    }

    /** With no store named, the instance's memory answers. */
    private static void assertEveryCopy(String list, Long... ids) {
        for (Client copy :
                List.of(server, server.pinnedTo("mysql"), server.pinnedTo("redis"), server.pinnedTo("neo4j"))) {
            assertThat(copy.read(list).ids())
                    .as("%s", copy.headers().get("Relation-Source"))
                    .containsExactly(ids);
        }
    }

    private static Client start(Map<String, String> own) {
        Map<String, String> settings = new HashMap<>(stack.serverSettings());
        settings.putAll(Map.of("server.port", "0", "spring.grpc.server.port", "0"));
        settings.putAll(own);
        var instance = SharedService.start(settings);
        INSTANCES.add(instance);
        return new Client("http://127.0.0.1:" + instance.getEnvironment().getProperty("local.server.port"))
                .bearing(stack.plan().tokens().admin());
    }
}
