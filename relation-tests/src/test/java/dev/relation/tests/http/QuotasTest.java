package dev.relation.tests.http;

import static dev.relation.tests.http.Api.as;
import static dev.relation.tests.http.Api.batch;
import static dev.relation.tests.http.Api.command;
import static dev.relation.tests.http.Api.follow;
import static dev.relation.tests.http.Api.newUser;
import static dev.relation.tests.http.Api.newUsers;
import static dev.relation.tests.http.Api.service;
import static dev.relation.tests.http.Api.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class QuotasTest {
    private final long ada = newUser();
    private final Client client = as(ada);

    @Test
    void anEndUserGetsFourHundredNewFollowsADay() {
        List<Long> others = newUsers(400);
        Reply all = client.post("/v1/batch", batch(others.stream().map(other -> command("follow", ada, other))));
        assertThat(all.ok().json().findValuesAsString("status")).hasSize(400).containsOnly("200");

        long oneMore = newUser();
        Reply refused = client.put(user(ada, "following", oneMore));
        refused.problem(429, "rate_limited");
        assertThat(Long.parseLong(refused.header("Retry-After"))).isBetween(60L, 216L);
        JsonNode inBatch = client.post("/v1/batch", batch(Stream.of(command("follow", ada, oneMore))))
                .ok()
                .json()
                .at("/results/0");
        assertThat(inBatch.required("retryAfter").asLong()).isPositive();

        client.delete(user(ada, "following", others.getFirst())).ok();
        follow(ada, oneMore);
    }

    @Test
    void anEndUserPastTheBurstIsRefusedForAWhileAndNobodyElseIs() {
        // Each counts as 100 requests, and reaches no store.
        String costly = batch(Stream.generate(() -> "null").limit(1000));
        client.post("/v1/batch", costly).ok();
        client.post("/v1/batch", costly).ok();

        await().pollInterval(Duration.ofMillis(1))
                .untilAsserted(() -> client.post("/v1/batch", costly).problem(429, "rate_limited"));
        as(newUser()).post("/v1/batch", costly).ok();
        IntStream.range(0, 5).forEach(_ -> service().post("/v1/batch", costly).ok());
        await().untilAsserted(() -> client.post("/v1/batch", costly).ok());
    }
}
