package dev.relation.tests.observe;

import static dev.relation.tests.observe.Target.TOKENS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.lane.Lanes;
import dev.relation.core.write.Action;
import dev.relation.tests.contract.Backend;
import dev.relation.tests.mysql.Sql;
import dev.relation.v1.RelationProto.CountsRequest;
import dev.relation.v1.RelationProto.Source;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final String HTTP = "http_server_requests_seconds_count";
    private static final String GRPC = "grpc_server_requests_seconds_count";

    private final Target server = Target.shared();
    private final Backend backend = new Backend();
    private final long ada = backend.newUserOn(0);
    private final String counts = "/v1/users/" + ada + "/counts";

    @Test
    void aScrapeNeedsTheMetricsOrAdminScope() {
        Map.of(
                        "",
                        401,
                        TOKENS.lasting(Duration.ofMinutes(-5)).metrics(),
                        401,
                        TOKENS.user(ada),
                        403,
                        TOKENS.service(),
                        403,
                        TOKENS.metrics(),
                        200,
                        TOKENS.admin(),
                        200)
                .forEach((token, status) -> {
                    assertThat(server.send("GET", "/actuator/prometheus", token).statusCode())
                            .isEqualTo(status);
                    assertThat(server.send("GET", "/actuator/%70rometheus", token)
                                    .statusCode())
                            .isEqualTo(status);
                });
    }

    @Test
    void theMetricsScopeGrantsNothingElse() {
        for (String path : new String[] {counts, "/v1/admin/status", "/actuator/health", "/actuator/metrics"}) {
            assertThat(server.send("GET", path, TOKENS.metrics()).statusCode()).isEqualTo(403);
        }
    }

    @Test
    void readsAreCountedByRouteAndSourceAndRedisByItsHits() {
        backend.sync();
        Scrape before = server.scrape();
        for (int i = 0; i < 3; i++) {
            server.ok("GET", counts, "Relation-Source", "redis");
        }

        String read = "uri='/v1/users/{id}/counts', status='200', source='redis'";
        await().untilAsserted(() -> assertRisen(before, HTTP, read, 3));
        assertRisen(before, "http_server_requests_seconds_bucket", read + ", le='5.0'", 3);
        assertRisen(before, "relation_answers_total", "source='redis', stale='false'", 3);
        assertRisen(before, "relation_redis_lookups_total", "result='miss'", 1);
        assertRisen(before, "relation_redis_lookups_total", "result='hit'", 2);
    }

    @Test
    void grpcCallsAreCountedWithTheirSourceAndSoAreRefusals() {
        var request = CountsRequest.newBuilder()
                .addUserIds(ada)
                .setPin(Source.SOURCE_MYSQL)
                .build();
        Scrape before = server.scrape();

        server.overGrpc(TOKENS.admin(), stub -> stub.getCounts(request));
        assertThatThrownBy(() -> server.overGrpc("wrong", stub -> stub.getCounts(request)))
                .hasMessageContaining("UNAUTHENTICATED");

        String method = "method='relation.v1.Relations/GetCounts', ";
        assertRisen(before, GRPC, method + "status='OK', source='mysql'", 1);
        assertRisen(before, GRPC, method + "status='UNAUTHENTICATED', source='none'", 1);
        assertRisen(before, "relation_calls_total", "failed='true'", 0);
    }

    @Test
    void aClientsOwnTextMakesNoSeries() {
        server.send("WOMBAT", counts, TOKENS.admin());
        server.send("GET", "/v1/wombat", TOKENS.admin());
        server.send("GET", counts, TOKENS.admin(), "Relation-Source", "wombat");

        assertThat(server.ok("GET", "/actuator/prometheus"))
                .doesNotContainIgnoringCase("wombat")
                .doesNotContain("/" + ada);
    }

    @Test
    void eachLaneHasOneStateAndEachShardNearlyAllOfItsRetention() {
        double kept = Double.parseDouble(
                Sql.ofService(0).run("SELECT @@binlog_expire_logs_seconds").getFirst());
        Lanes lanes = backend.bean(Lanes.class);

        await().untilAsserted(() -> {
            Scrape scrape = server.scrape();
            assertThat(scrape.values("relation_lane_state", "")).hasSameSizeAs(lanes.ids());
            assertThat(scrape.values("relation_lane_state", "state='streaming'"))
                    .hasSameSizeAs(lanes.ids());
            assertThat(scrape.values("relation_binlog_headroom_seconds", ""))
                    .hasSameSizeAs(lanes.origins())
                    .allSatisfy(seconds -> assertThat(seconds).isBetween(kept - 60, kept));
        });
    }

    @Test
    void driftAndRebuildsAreCounted() {
        backend.act(backend.newUser(), Action.FOLLOW, ada);
        backend.sync();
        Scrape before = server.scrape();
        Sql.ofService(0).run("UPDATE follower_count SET followers = 99 WHERE user_id = " + ada);

        server.ok("POST", "/v1/admin/verify?user=" + ada);
        server.ok("POST", "/v1/admin/verify?repair=true&user=" + ada);
        server.ok("POST", "/v1/admin/rebuild/redis");
        backend.sync();

        await().untilAsserted(() -> {
            assertRisen(before, "relation_drift_found_total", "copy='counts'", 2);
            assertRisen(before, "relation_drift_repaired_total", "copy='counts'", 1);
            assertRisen(before, "relation_rebuilds_total", "copy='redis'", 2);
        });
    }

    /** An earlier test's work may have been sampled only since. */
    private void assertRisen(Scrape before, String name, String labels, int by) {
        double rise = server.scrape().sum(name, labels) - before.sum(name, labels);
        assertThat(rise).as("%s{%s}", name, labels).isGreaterThanOrEqualTo(by);
        if (!name.matches("relation_(drift|rebuilds).*")) {
            assertThat(rise).as("%s{%s}", name, labels).isEqualTo(by);
        }
    }
}
