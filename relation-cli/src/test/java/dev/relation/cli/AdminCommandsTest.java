package dev.relation.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.relation.stack.host.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** The commands against a scripted admin API, for the answers that a healthy service does not give on demand. */
class AdminCommandsTest {
    private record Answer(int status, String body) {}

    private record Request(String line, String authorization, String body) {}

    private static final String BUSY = "{\"code\":\"unavailable\",\"detail\":\"mysql-1 is down\"}";

    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private HttpServer service;

    @TempDir
    Path folder;

    @BeforeEach
    void listen() throws IOException {
        int port = Loopback.findFree(1);
        service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        service.createContext("/", exchange -> {
            try (exchange) {
                requests.add(new Request(
                        exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                        exchange.getRequestHeaders().getFirst("Authorization"),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
                Answer answer = answers.remove();
                exchange.sendResponseHeaders(answer.status(), 0);
                exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            }
        });
        service.start();
    }

    @AfterEach
    void stop() {
        service.stop(0);
    }

    @Test
    void importSendsBatchesRepeatsABusyOneAndAddsUp() throws IOException {
        Path file = Files.writeString(folder.resolve("edges"), "9007199254740993 2\n".repeat(5001) + "3 x\n");
        answers.add(new Answer(200, "{\"imported\":1,\"duplicates\":4999,\"selfLoops\":0,\"skipped\":0}"));
        answers.add(new Answer(503, BUSY));
        answers.add(new Answer(200, "{\"imported\":0,\"duplicates\":1,\"selfLoops\":0,\"skipped\":0}"));

        Run run = run("import", file.toString(), "--json");

        assertThat(run.out())
                .isEqualTo("{\"imported\":1,\"duplicates\":5000,\"selfLoops\":0,\"skipped\":0,\"rejected\":1}");
        assertThat(run.err()).contains("edges:5002: 'x'");
        assertThat(run.status()).isEqualTo(1);
        assertThat(requests).hasSize(3).extracting(Request::authorization).containsOnly("Bearer secret");
        assertThat(JsonMapper.shared().readTree(requests.getLast().body()))
                .isEqualTo(JsonMapper.shared()
                        .readTree("{\"follows\":[{\"userId\":\"9007199254740993\",\"otherId\":\"2\"}]}"));
    }

    @Test
    void aDryRunOrAMissingFileSendsNothing() throws IOException {
        String file = Files.writeString(folder.resolve("edges"), "1 2\n3 3\n").toString();

        assertThat(run("import", "--dry-run", file).out()).contains("self-loops: 1", "1 follows 2");
        assertThat(run("import", file, "missing.txt").err()).contains("missing.txt does not exist");
        assertThat(requests).isEmpty();
    }

    @Test
    void verifyFailsOnlyOnADifferenceLeftUnrepaired() {
        String report = """
                {"copies":[{"copy":"redis","checked":9,"differences":1,"repaired":%d,"examples":["user 7 lacks 8"]}]}""";
        answers.add(new Answer(200, report.formatted(0)));
        answers.add(new Answer(200, report.formatted(1)));

        Run found = run("verify");
        assertThat(found.status()).isEqualTo(1);
        assertThat(found.out()).contains("user 7 lacks 8");
        assertThat(run("verify", "--repair", "--user", "7").status()).isZero();
        assertThat(requests.getLast().line()).isEqualTo("POST /v1/admin/verify?repair=true&user=7");
    }

    @Test
    void rebuildWaitsUntilTheCopiesHaveCaughtUp() {
        answers.addAll(List.of(new Answer(202, ""), new Answer(503, BUSY), new Answer(200, "")));

        assertThat(run("rebuild", "neo4j").status()).isZero();
        assertThat(requests)
                .extracting(Request::line)
                .containsExactly("POST /v1/admin/rebuild/neo4j", "POST /v1/admin/sync", "POST /v1/admin/sync");
    }

    @Test
    void statusShowsWhatIsDownAndWhatIsUnknown() {
        answers.add(new Answer(200, """
                {"stores":[{"name":"redis","up":false}],
                 "lanes":[{"copy":"follower","source":"mysql-0","target":"mysql-1","state":"streaming","lagMs":12}]}"""));

        assertThat(run("status").out())
                .containsIgnoringWhitespaces(
                        "redis DOWN", "mysql-0 -> follower on mysql-1 streaming, lag 12 ms", "Users unknown");
    }

    @Test
    void aRefusalIsShownWithItsReason() {
        answers.add(new Answer(403, "{\"code\":\"forbidden\",\"detail\":\"needs the admin scope\"}"));

        Run run = run("status");

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("403 forbidden: needs the admin scope");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aServiceThatIsNotThereIsNamed() {
        service.stop(0);

        assertThat(run("status").err()).contains("nothing answers at http://127.0.0.1:");
    }

    private Run run(String... arguments) {
        String url = "http://127.0.0.1:" + service.getAddress().getPort() + "/";
        return Run.of(Map.of("RELATION_URL", url, "RELATION_TOKEN", "secret"), arguments);
    }
}
