package dev.relation.tests.http;

import static dev.relation.tests.http.Api.admin;
import static dev.relation.tests.http.Api.follow;
import static dev.relation.tests.http.Api.newUser;
import static dev.relation.tests.http.Api.sync;
import static dev.relation.tests.http.Api.user;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class AdminTest {
    private final Client api = admin();
    private final long ada = newUser();
    private final long bob = newUser();

    @Test
    void anImportSaysWhatBecameOfEachFollow() {
        long eve = newUser();
        follow(ada, eve);
        api.delete(user(ada, "following", eve)).ok();
        String follows = Stream.of(bob, bob, ada, eve)
                .map(other -> "{'userId':'%d','otherId':'%d'}".formatted(ada, other))
                .collect(joining(",", "{'follows':[", "]}"));

        assertThat(api.post("/v1/admin/import", follows).ok().json())
                .isEqualTo(Reply.parse("{'imported':1,'duplicates':1,'selfLoops':1,'skipped':1}"));
        sync();
        assertThat(api.get(user(bob, "followers")).ids()).containsExactly(ada);
    }

    @Test
    void theStatusShowsStoresLanesAndTotals() {
        sync();
        await().untilAsserted(() -> {
            JsonNode status = api.get("/v1/admin/status").ok().json();

            assertThat(status.required("stores").findValuesAsString("name"))
                    .containsExactlyInAnyOrder("mysql-0", "mysql-1", "redis", "neo4j", "kafka", "search");
            assertThat(status.required("stores").findValuesAsString("up")).containsOnly("true");
            assertThat(status.propertyNames()).contains("users", "follows");
            assertThat(status.required("lanes").values()).hasSize(14).allSatisfy(lane -> {
                assertThat(lane.required("state").asString()).isEqualTo("streaming");
                assertThat(lane.required("source").asString()).startsWith("mysql-");
                assertThat(lane.required("lagMs").asLong()).isNotNegative();
                assertThat(lane.has("target"))
                        .isEqualTo(lane.required("copy").asString().equals("follower"));
            });
        });
    }

    @Test
    void aVerificationReportsOnEachCopy() {
        follow(ada, bob);
        sync();

        JsonNode copies = api.post("/v1/admin/verify?repair=false&user=" + bob)
                .ok()
                .json()
                .required("copies");
        assertThat(copies.findValuesAsString("copy")).contains("follower", "redis", "neo4j");
        assertThat(copies.findValuesAsString("differences")).containsOnly("0");
        assertThat(copies.get(0).propertyNames())
                .containsExactly("copy", "checked", "differences", "repaired", "examples");
    }

    @Test
    void aRebuiltCopyAnswersAsBefore() {
        follow(ada, bob);

        assertThat(api.post("/v1/admin/rebuild/REDIS").is(202).json()).isEqualTo(Reply.parse("{'copy':'redis'}"));
        sync();

        assertThat(api.pinnedTo("redis").read(user(bob, "followers")).ids()).containsExactly(ada);
    }
}
