package dev.relation.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The commands against a scripted admin API, for the answers that a healthy service does not give on demand. */
class AdminCommandsTest {
    private record Answer(int status, String body) {}

    private record Request(String line, String authorization, String body) {}

    private static final String BUSY = "{\"code\":\"unavailable\",\"detail\":\"mysql-1 is down\"}";
    private static final String ONE_IMPORTED = "{\"imported\":1,\"duplicates\":0,\"selfLoops\":0,\"skipped\":0}";

    private static final Answer UP = new Answer(200, "{}");
    private static final Answer SYNCED = new Answer(200, "{}");

    private static final Answer HANG_UP = new Answer(0, "");
    private static final String LISTED =
            "\"shards\":[{\"name\":\"mysql-0\",\"address\":\"h:1/relation\",\"slots\":1366}]";
    private static final Answer SHARDS = new Answer(200, "{" + LISTED + "}");
    private static final Answer MOVING = new Answer(202, """
            {%s,"move":{"to":"mysql-2","step":"copying","slotsMoved":682,"slots":1365,"rows":12345}}""".formatted(LISTED));

    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private HttpServer service;

    @TempDir
    Path folder;

    @BeforeEach
    void listen() throws IOException {
        service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        service.createContext("/", exchange -> {
            try (exchange) {
                requests.add(new Request(
                        exchange.getRequestMethod() + " " + exchange.getRequestURI(),
                        exchange.getRequestHeaders().getFirst("Authorization"),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
                Answer answer = answers.remove();
                if (!answer.equals(HANG_UP)) {
                    exchange.sendResponseHeaders(answer.status(), 0);
                    exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
                }
            }
        });
        service.start();
    }

    @AfterEach
    void stop() {
        service.stop(0);
    }

    @Test
    void aMatchOnTheLiveGraphNamesItsColumnsAndNotItsTemporaryFile() {
        answers.add(new Answer(200, "kind,user_id,other_id,since\nfollow,1,2,\nfollow,2,3,\nfollow,3,1,\n"));

        Run run = run("match", "triangle", "--per-user");

        assertThat(run.out()).containsPattern("User id +Matches\n +\\d +1\n");
        assertThat(run.err()).contains("Copying the graph").doesNotContain("live.csv");
    }

    @Test
    void importSendsBatchesRepeatsABusyOneAndAddsUp() throws IOException {
        String follows = IntStream.range(0, 5001)
                .mapToObj(other -> "9007199254740993 " + other + "\n")
                .collect(Collectors.joining());
        Path file = Files.writeString(folder.resolve("edges"), follows + "3 x\n4 4\n9007199254740993 0\n");
        Path rejects = folder.resolve("bad.csv");
        answers.add(UP);
        answers.add(new Answer(200, "{\"obstacle\":\"the service is not empty\"}"));
        answers.add(new Answer(200, "{\"imported\":4990,\"duplicates\":7,\"selfLoops\":0,\"skipped\":3}"));
        answers.add(new Answer(503, BUSY));
        answers.add(new Answer(200, ONE_IMPORTED));
        answers.addAll(List.of(SYNCED, new Answer(200, "{\"stores\":[{\"name\":\"neo4j\",\"up\":true}]}"), SYNCED));

        Run run = run("import", file.toString(), "--json", "--rejects", rejects.toString());

        assertThat(run.out())
                .isEqualTo("{\"imported\":4991,\"duplicates\":8,\"selfLoops\":1,\"skipped\":3,\"rejected\":1}");
        assertThat(run.err())
                .contains(
                        "column 1 follows column 2",
                        "edges:5002: 'x'",
                        "are in " + rejects,
                        "since the service is not empty");
        assertThat(rejects).content(UTF_8).contains("\"5002\"");
        assertThat(run.status()).isEqualTo(1);
        assertThat(requests)
                .extracting(Request::line)
                .endsWith(
                        "POST /v1/admin/sync?copy=follower", "GET /v1/admin/status", "POST /v1/admin/sync?copy=neo4j");
        assertThat(requests).hasSize(8).extracting(Request::authorization).containsOnly("Bearer secret");
        assertThat(json(requests.get(4).body()))
                .isEqualTo(json("{'follows':[{'userId':'9007199254740993','otherId':'5000'}]}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void importReadsWhatExportWrote(String format) {
        String saved = folder.resolve("it's [mine]").toString();
        answers.add(new Answer(200, """
                kind,user_id,other_id,since
                private,7,,
                follow,9007199254740993,7,2024-01-31T09:30:00.123Z
                """));
        answers.addAll(List.of(UP, new Answer(200, ONE_IMPORTED), new Answer(200, ONE_IMPORTED), SYNCED));

        assertThat(run("export", saved, "--format", format).out()).endsWith("relations." + format);
        assertThat(run("export", saved, "--format", format).err()).contains("exists already");
        assertThat(run("import", saved).status()).isZero();

        assertThat(json(requests.get(2).body())).isEqualTo(json("{'privateUsers':['7']}"));
        assertThat(json(requests.get(3).body()))
                .isEqualTo(
                        json(
                                "{'follows':[{'userId':'9007199254740993','otherId':'7','since':'2024-01-31T09:30:00.123Z'}]}"));
    }

    @Test
    void aRefusedExportLeavesNoFile() {
        answers.add(new Answer(503, BUSY));

        Run run = run("export", folder.toString());

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("mysql-1 is down");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void importSendsWhatForbidsAFollowBeforeTheFollows() throws IOException {
        Files.writeString(folder.resolve("relations.csv"), """
                kind,user_id,other_id,since
                mute,1,2,
                request,3,4,
                follow,5,6,2024-01-31T09:30:00.123Z
                block,7,8,
                private,4,,
                erased,9,,
                """);
        answers.add(UP);
        answers.addAll(Collections.nCopies(6, new Answer(200, ONE_IMPORTED)));
        answers.add(SYNCED);

        assertThat(run("import", folder.toString()).status()).isZero();
        assertThat(requests.subList(1, 7))
                .map(request -> json(request.body()))
                .containsExactly(
                        json("{'erasedUsers':['9']}"),
                        json("{'privateUsers':['4']}"),
                        json("{'blocks':[{'userId':'7','otherId':'8'}]}"),
                        json("{'follows':[{'userId':'5','otherId':'6','since':'2024-01-31T09:30:00.123Z'}]}"),
                        json("{'requests':[{'userId':'3','otherId':'4'}]}"),
                        json("{'mutes':[{'userId':'1','otherId':'2'}]}"));
    }

    @Test
    void aDryRunOrABadLastFileSendsNothing() throws IOException {
        String file =
                Files.writeString(folder.resolve("edges"), "1 2\n3 3\n1 2\n").toString();
        String names = Files.writeString(folder.resolve("names"), "ann bob\n").toString();

        assertThat(run("import", "--dry-run", "--json", file).out())
                .contains(
                        "\"imported\":1,\"duplicates\":1,\"selfLoops\":1,\"skipped\":0,\"rejected\":0,\"users\":2",
                        "1 follows 2");
        assertThat(requests).isEmpty();

        answers.addAll(List.of(UP, UP));
        assertThat(run("import", file, "missing.txt").err()).contains("missing.txt does not exist");
        assertThat(run("import", file, names).status()).isEqualTo(1);
        assertThat(requests).extracting(Request::line).containsOnly("GET /v1/admin/status");
    }

    @Test
    void importReadsNothingForAServiceThatRefusesItOrIsNotThere() throws IOException {
        String file = Files.writeString(folder.resolve("edges"), "1 2\n").toString();
        answers.add(new Answer(403, "{\"code\":\"forbidden\",\"detail\":\"needs the admin scope\"}"));

        assertThat(run("import", file).err()).contains("needs the admin scope").doesNotContain("follows column");
        service.stop(0);
        assertThat(run("import", file).err()).contains("nothing answers").doesNotContain("follows column");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--dry-run",
                "--query SELECT",
                "--columns 1,1 edges",
                "--zone Mars edges",
                "--jdbc jdbc:sqlite:old --query SELECT",
                "--jdbc jdbc:mysql://127.0.0.1:1/old?password=hunter2 --query SELECT",
                "--jdbc jdbc:mysql://ann:hunter2@127.0.0.1:1/old --query SELECT"
            })
    void importRefusesWrongUsageWithoutShowingAPassword(String options) {
        answers.add(UP);

        Run run = run(("import " + options).split(" "));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("relation: ").doesNotContain("hunter2");
    }

    @Test
    void theDemoWaitsForNoStoreThatIsDown() {
        answers.addAll(List.of(new Answer(200, ONE_IMPORTED), new Answer(200, ONE_IMPORTED), SYNCED));
        answers.add(new Answer(200, """
                {"stores":[{"name":"neo4j","up":false},{"name":"kafka","up":false}]}"""));

        assertThat(run("demo").out()).contains("The demo has 500 users");
        assertThat(requests)
                .extracting(Request::line)
                .filteredOn(line -> line.contains("sync"))
                .containsExactly("POST /v1/admin/sync?copy=follower");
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
    void verifyFailsIfACopyWasNotCompared() {
        answers.add(new Answer(200, "{\"copies\":[{\"copy\":\"search\",\"unchecked\":\"It is down\"}]}"));

        Run run = run("verify");
        assertThat(run.status()).isOne();
        assertThat(run.out()).contains("not compared: It is down");
    }

    @Test
    void rebuildWaitsUntilThatCopyHasCaughtUp() {
        answers.addAll(List.of(new Answer(202, "{\"copy\": \"neo4j\"}"), new Answer(503, BUSY), new Answer(200, "")));

        assertThat(run("rebuild", "Neo4j").status()).isZero();
        assertThat(requests)
                .extracting(Request::line)
                .containsExactly(
                        "POST /v1/admin/rebuild/Neo4j",
                        "POST /v1/admin/sync?copy=neo4j",
                        "POST /v1/admin/sync?copy=neo4j");
    }

    @Test
    void aCopyThatTheServiceLacksIsWrongUsage() {
        answers.add(new Answer(400, "{\"code\":\"invalid\",\"detail\":\"copy must be one that is switched on\"}"));

        Run run = run("rebuild", "my sql?");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("one that is switched on");
        assertThat(requests).extracting(Request::line).containsExactly("POST /v1/admin/rebuild/my%20sql%3F");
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
    void addingAShardWatchesTheMoveThroughAnOutage() {
        answers.addAll(List.of(SHARDS, MOVING, new Answer(503, BUSY), HANG_UP, HANG_UP, SHARDS));

        Run run = run("shards", "add", "jdbc:mysql://127.0.0.1:1/relation", "--json");

        assertThat(run.status()).isZero();
        assertThat(json(requests.get(1).body())).isEqualTo(json("{'url':'jdbc:mysql://127.0.0.1:1/relation'}"));
        assertThat(run.err()).contains("copying: 682 of 1,365 slots", "Waiting for the service");
        assertThat(json(run.out())).isEqualTo(json(SHARDS.body()));
    }

    @Test
    void aLocalShardIsNotStartedForAnotherService() {
        answers.add(SHARDS);

        Run run = run("shards", "add");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("is not the local stack");
    }

    @Test
    void shardsAreListedWithTheMove() {
        answers.add(MOVING);

        assertThat(run("shards").out()).containsIgnoringWhitespaces("mysql-0 1,366 slots h:1/relation", "12,345 rows");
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

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"'));
    }

    private Run run(String... arguments) {
        String url = "http://127.0.0.1:" + service.getAddress().getPort() + "/";
        return Run.of(
                Map.of("RELATION_URL", url, "RELATION_TOKEN", "secret", "RELATION_HOME", folder.toString()), arguments);
    }
}
