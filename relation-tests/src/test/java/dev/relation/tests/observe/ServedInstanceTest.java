package dev.relation.tests.observe;

import static dev.relation.tests.observe.Target.TOKENS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.server.RelationServer;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.Tools;
import dev.relation.tests.Outage;
import dev.relation.tests.SharedStack;
import dev.relation.tests.contract.Backend;
import dev.relation.tests.observe.Collector.Span;
import dev.relation.v1.RelationProto.CountsRequest;
import dev.relation.v1.RelationProto.Source;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A second instance, in a process of its own so that its log is set up as {@code serve} has it, and with tracing on. */
class ServedInstanceTest {
    private static final String PARENT = "00f067aa0ba902b7";
    private static final String KEY = "the-collectors-own-key";

    private static Map<String, String> settings;
    private static Collector collector;
    private static Process process;
    private static Target server;
    private static Path log;

    private final Backend backend = new Backend();
    private final long ada = backend.newUserOn(0);
    private final String counts = "/v1/users/" + ada + "/counts";
    private final String trace = UUID.randomUUID().toString().replace("-", "");
    private final String sampled = "00-" + trace + "-" + PARENT + "-01";

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        new Backend().sync();
        collector = new Collector();
        int port = Loopback.findFree(2);
        server = new Target(URI.create("http://" + Loopback.HOST + ":" + port), Loopback.HOST + ":" + (port + 1));
        settings = new HashMap<>(SharedStack.get().serverSettings());
        settings.remove("logging.structured.format.console");
        settings.putAll(Map.of(
                "server.port",
                Integer.toString(port),
                "spring.grpc.server.port",
                Integer.toString(port + 1),
                "relation.role",
                "serve",
                "relation.tracing.endpoint",
                collector.url(),
                "relation.tracing.headers.x-key",
                KEY,
                "relation.tracing.sample-rate",
                "1"));
        var command = new ArrayList<>(List.of(
                Tools.java(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                RelationServer.class.getName()));
        settings.forEach((name, value) -> command.add("--" + name + "=" + value));
        log = folder.resolve("log");
        process = new ProcessBuilder(command)
                .redirectOutput(log.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        await().ignoreExceptions()
                .failFast(() ->
                        assertThat(process.isAlive()).as(Files.readString(log)).isTrue())
                .until(() -> probe("readiness") == 200);
        // A new JVM's first calls may miss their deadlines.
        for (String store : List.of("mysql", "redis")) {
            await().untilAsserted(() -> server.ok("GET", "/v1/counts?ids=1,2,3,4,5,6,7,8", "Relation-Source", store));
        }
    }

    @AfterAll
    static void stop() {
        process.destroyForcibly().onExit().join();
        collector.close();
    }

    @Test
    void aRequestContinuesItsCallersTraceIntoTheStore() {
        server.ok("GET", counts, "traceparent", sampled, "Relation-Source", "mysql");

        Span span = collector.awaitServerSpan(trace);
        assertThat(span.parent()).isEqualTo(PARENT);
        assertThat(span.name()).isEqualTo("GET /v1/users/{id}/counts");
        assertThat(span.attributes())
                .containsEntry("http.response.status_code", "200")
                .containsEntry("relation.source", "mysql");
        assertThat(collector.childrenOf(span)).extracting(Span::name).contains("mysql-0");
        assertThat(collector.deliveries)
                .allMatch(each -> each.path().equals("/v1/traces") && each.key().equals(KEY));
    }

    @Test
    void aGrpcCallContinuesItsCallersTraceIntoEachShard() {
        var request = CountsRequest.newBuilder()
                .addAllUserIds(List.of(ada, backend.newUserOn(1)))
                .setPin(Source.SOURCE_MYSQL)
                .build();
        server.overGrpc(TOKENS.admin(), stub -> stub.getCounts(request), "traceparent", sampled);

        Span span = collector.awaitServerSpan(trace);
        assertThat(span.parent()).isEqualTo(PARENT);
        assertThat(span.name()).isEqualTo("relation.v1.Relations/GetCounts");
        assertThat(span.attributes())
                .containsEntry("rpc.response.status_code", "OK")
                .containsEntry("relation.source", "mysql");
        assertThat(collector.childrenOf(span)).extracting(Span::name).contains("mysql-0", "mysql-1");
    }

    @Test
    void aCallerMayDeclineATraceAndOneWithABrokenHeaderGetsANewOne() {
        server.ok("GET", counts, "traceparent", "00-" + trace + "-" + PARENT + "-00");
        server.ok("PUT", "/v1/users/" + ada + "/muting/1", "traceparent", "nonsense");

        await().untilAsserted(() -> assertThat(collector.spans).anySatisfy(span -> {
            assertThat(span.name()).isEqualTo("PUT /v1/users/{id}/muting/{other}");
            assertThat(span.parent()).isEmpty();
            assertThat(collector.childrenOf(span)).extracting(Span::name).contains("mysql-0 writer");
        }));
        assertThat(collector.spans).noneMatch(span -> span.trace().equals(trace));
    }

    @Test
    void theLogIsJsonAndNeitherItNorASpanHoldsASecret() throws IOException {
        // No pattern would know this one for a token.
        String opaque = "opaque" + ada;
        String jwt = TOKENS.admin();
        for (String token : List.of(
                opaque, jwt, jwt + "x", TOKENS.lasting(Duration.ofMinutes(-5)).admin())) {
            misplace(token, jwt);
        }
        server.ok("GET", counts, "traceparent", sampled, "tracestate", "a=" + opaque);
        collector.awaitServerSpan(trace);

        String[] secrets = Stream.concat(
                        Stream.of(opaque, KEY, jwt.substring(0, 20), jwt.substring(jwt.length() - 20)),
                        settings.keySet().stream()
                                .filter(name -> name.matches(".*(password|secret)"))
                                .map(settings::get))
                .toArray(String[]::new);
        assertThat(Files.readString(log)).doesNotContain(secrets).doesNotContain("[redacted]");
        assertThat(collector.deliveries)
                .allSatisfy(each -> assertThat(each.body()).doesNotContain(secrets));
        assertThat(lines()).isNotEmpty().allMatch(line -> line.has("@timestamp") && line.has("message"));
    }

    @Test
    void frozenStoresShowEverywhereButInTheProbes() throws IOException {

        await().untilAsserted(() -> server.ok("GET", counts, "Relation-Source", "redis"));
        try (var outage = new Outage()) {
            outage.freeze("redis");
            server.send("GET", counts, TOKENS.admin(), "traceparent", sampled, "Relation-Source", "redis");
            outage.freeze("neo4j");
            await().untilAsserted(() -> {
                Scrape scrape = server.scrape();
                assertThat(scrape.values("relation_store_up", "store='redis'")).containsExactly(0.0);
                assertThat(scrape.values("relation_store_up", "store='neo4j'")).containsExactly(0.0);
                assertThat(scrape.values("relation_store_up", "store='mysql-0'"))
                        .containsExactly(1.0);
                assertThat(scrape.sum("relation_store_failures_total", "store='redis'"))
                        .isPositive();
                assertThat(scrape.values("relation_lane_state", "copy='neo4j', state='unknown'"))
                        .hasSize(2);
                assertThat(scrape.values("relation_lane_lag_seconds", "copy='neo4j'"))
                        .hasSize(2)
                        .allMatch(lag -> lag > 2);
            });
            assertStillInRotation();
            outage.freeze("mysql-1");
            assertStillInRotation();
        }

        Span span = collector.awaitServerSpan(trace);
        assertThat(span.isError()).isTrue();
        assertThat(collector.childrenOf(span)).anyMatch(child -> child.name().equals("redis") && child.isError());
        assertThat(lines()).anyMatch(line -> line.path("traceId").asString("").equals(trace));
        await().untilAsserted(() -> assertThat(health()).isEqualTo("UP"));
    }

    private static void assertStillInRotation() {
        long start = System.nanoTime();
        assertThat(probe("liveness")).isEqualTo(200);
        assertThat(probe("readiness")).isEqualTo(200);
        assertThat(health()).isEqualTo("DEGRADED");
        assertThat(server.scrape().all()).isNotEmpty();
        assertThat(Duration.ofNanos(System.nanoTime() - start))
                .as("less than the deadline of a call to a shard")
                .isLessThan(Duration.ofMillis(1500));
    }

    private void misplace(String token, String good) throws IOException {
        server.send("GET", counts, token);
        server.send("GET", "/actuator/prometheus", token);
        server.send("GET", "/v1/users/" + token + "/counts", good);
        server.send("GET", "/" + token, good);
        server.send(
                "GET", "/v1/users/1/followers?cursor=" + token + "&limit=" + token + "&access_token=" + token, good);
        for (String header : List.of("Relation-Token", "Relation-Source", "If-Match", "Accept", "traceparent")) {
            server.send("DELETE", "/v1/users/" + ada + "/muting/1", good, header, token);
        }
        assertThatThrownBy(() -> server.overGrpc(
                        token + " ",
                        stub -> stub.getCounts(CountsRequest.newBuilder()
                                .addUserIds(ada)
                                .addTokens(token)
                                .build())))
                .isNotNull();

        String headers = " HTTP/1.1\r\nHost: x\r\nConnection: close\r\nAuthorization: Bearer " + good + "\r\n";
        String body = "{\"commands\": " + token + "}";
        for (String request : List.of(
                "GET /v1/stats HTTP/1.1\r\nHost: x\r\nAuthorization : " + token + "\r\n\r\n",
                "GET /v1/stats?t=" + token + "|" + headers + "\r\n",
                "GET /v1/counts?ids=%zz" + token + headers + "\r\n",
                token + " /v1/stats" + headers + "\r\n",
                "GET /v1/stats " + token + "\r\n\r\n",
                "GET /v1/stats HTTP/1.1\r\nHost: " + token + "|\r\n\r\n",
                "GET /v1/stats" + headers + "Cookie: a=\"" + token + " ,\r\n\r\n",
                "POST /v1/batch" + headers + "Content-Type: " + token + "\r\nContent-Length: 2\r\n\r\n{}",
                "POST /v1/batch" + headers + "Content-Type: application/json\r\nContent-Length: " + body.length()
                        + "\r\n\r\n" + body)) {
            sendAsItIs(server.url().getPort(), request);
        }
        sendAsItIs(server.url().getPort() + 1, "GET /v1/stats?t=" + token + headers + "\r\n");
    }

    private static void sendAsItIs(int port, String request) throws IOException {
        try (Socket socket = Loopback.connect(port)) {
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            assertThat(socket.getInputStream().readAllBytes()).isNotEmpty();
        }
    }

    private static int probe(String name) {
        return server.send("GET", "/actuator/health/" + name, "").statusCode();
    }

    private static String health() {
        return JsonMapper.shared()
                .readTree(server.ok("GET", "/actuator/health"))
                .required("status")
                .asString();
    }

    private static List<JsonNode> lines() throws IOException {
        return Files.readAllLines(log).stream()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }
}
