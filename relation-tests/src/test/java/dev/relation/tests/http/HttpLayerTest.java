package dev.relation.tests.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.refusal.RefusedException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpLayerTest {
    private static final String APP = "https://app.example.com";

    private static HttpLayer server;
    private static Client admin;

    @BeforeAll
    static void start() {
        server = new HttpLayer(
                "relation.http.max-in-flight=2",
                "relation.http.max-large-bodies=1",
                "relation.http.cors-origins=" + APP + ",https://*.example.org");
        admin = server.admin();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** A request keeps its place for a moment after its answer has gone out. */
    @AfterEach
    void settle() {
        await().untilAsserted(() -> admin.get("/v1/stats").ok());
    }

    @Test
    void overloadIsShedAtOnceAndPasses() {
        // The read may take a place before both batches have theirs, so all three are tried again.
        await().untilAsserted(() -> {
            try (Socket _ = unfinishedBatch(100);
                    Socket _ = unfinishedBatch(100)) {
                Reply shed = admin.with("Origin", APP).get("/v1/stats");
                shed.problem(503, "unavailable");
                assertThat(shed.header("Access-Control-Allow-Origin")).isEqualTo(APP);
            }
        });
        assertThat(server.meters
                        .counter("relation.shed", "limit", "http.max-in-flight")
                        .count())
                .isPositive();
        await().untilAsserted(() -> admin.get("/v1/stats").ok());
    }

    @Test
    void aStaleAnswerIsCountedAsOne() {
        admin.get("/v1/stats").ok();

        await().untilAsserted(() -> assertThat(server.meters
                        .counter("relation.answers", "source", "mysql", "stale", "true")
                        .count())
                .isPositive());
        assertThat(server.meters
                        .counter("relation.answers", "source", "mysql", "stale", "false")
                        .count())
                .isZero();
    }

    @Test
    void largeBodiesHaveABoundOfTheirOwn() {
        byte[] batch = "{\"commands\":[]}".getBytes(UTF_8);
        Supplier<Reply> chunked = () ->
                admin.send("POST", "/v1/batch", BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(batch)));
        await().untilAsserted(() -> {
            try (Socket _ = unfinishedBatch(100_000)) {
                admin.post("/v1/batch", "{'commands':[]}").ok();
                chunked.get().problem(503, "unavailable");
                admin.post("/v1/batch", "{'commands':[]}").ok();
            }
        });
        await().untilAsserted(() -> chunked.get().ok());
    }

    @Test
    void aPreflightFromAnAllowedOriginNeedsNoToken() {
        Reply reply = preflight("https://beta.example.org").ok();

        assertThat(reply.header("Access-Control-Allow-Origin")).isEqualTo("https://beta.example.org");
        assertThat(reply.header("Access-Control-Allow-Headers"))
                .contains("authorization", "relation-token", "if-match");
        assertThat(reply.header("Access-Control-Allow-Credentials")).isNull();
    }

    @Test
    void anAllowedOriginMayReadOurHeadersAndOurRefusals() {
        assertThat(admin.with("Origin", APP).get("/v1/stats").ok().header("Access-Control-Expose-Headers"))
                .contains("Relation-Source", "Relation-Stale-Ms", "ETag", "Retry-After");
        assertThat(server.nobody().with("Origin", APP).get("/v1/stats").is(401).header("Access-Control-Allow-Origin"))
                .isEqualTo(APP);
    }

    @Test
    void anotherOriginIsRefused() {
        Reply reply = preflight("https://example.net");

        reply.forbidden();
        assertThat(reply.header("Access-Control-Allow-Origin")).isNull();
    }

    @Test
    void anOldAnswerIsLabelled() {
        Reply reply = admin.get("/v1/stats").ok();

        assertThat(reply.json()).isEqualTo(Reply.parse("{'users':2,'follows':1}"));
        assertThat(Long.parseLong(reply.header("Relation-Stale-Ms"))).isGreaterThanOrEqualTo(60_000);
    }

    @Test
    void anAnswerHasALengthAndIsNeverStored() {
        Reply reply = admin.get("/v1/stats").ok();

        assertThat(reply.header("Content-Length"))
                .isEqualTo(Integer.toString(reply.response().body().length()));
        assertThat(reply.header("Cache-Control")).isEqualTo("no-store");
    }

    @Test
    void anExportThatFailsMidwayBreaksOffTheTransfer() {
        server.exportFrom(failingAfter(1000));

        assertThatThrownBy(() -> admin.get("/v1/users/1/export")).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void anExportThatFailsEarlyIsAProblemAndNoDownload() {
        server.exportFrom(failingAfter(1));

        Reply reply = admin.get("/v1/users/1/export");
        reply.problem(503, "unavailable");
        assertThat(reply.header("Content-Disposition")).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1970-01-01T00:00:00.000Z",
                "2024-02-29T09:05:07.010Z",
                "2027-12-31T23:59:59.999Z",
                "2030-10-10T10:10:10.100Z"
            })
    void timesAlwaysHaveThreeDecimals(String time) {
        server.exportFrom(_ ->
                page(Stream.of(new Entry(Long.MAX_VALUE, Instant.parse(time).toEpochMilli()))));

        assertThat(admin.get("/v1/users/1/export").ok().json().required("muting"))
                .isEqualTo(Reply.parse("[{'userId':'9223372036854775807','since':'%s'}]", time));
    }

    private static Function<ListKind, Page> failingAfter(int entries) {
        return kind -> {
            if (kind != ListKind.FOLLOWING) {
                throw RefusedException.unavailable("The shard is down");
            }
            return page(LongStream.range(0, entries).mapToObj(id -> new Entry(id, 0)));
        };
    }

    private static Page page(Stream<Entry> entries) {
        return new Page(entries.toList(), false, OptionalLong.empty());
    }

    private static Reply preflight(String origin) {
        return server.nobody()
                .with("Origin", origin)
                .with("Access-Control-Request-Method", "PUT")
                .with("Access-Control-Request-Headers", "authorization,relation-token,if-match")
                .send("OPTIONS", "/v1/users/1/following/2", BodyPublishers.noBody());
    }

    private static Socket unfinishedBatch(int length) throws IOException {
        return admin.open(
                "POST /v1/batch HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nAuthorization: Bearer "
                        + HttpLayer.TOKENS.admin() + "\r\nContent-Length: " + length + "\r\n\r\n{");
    }
}
