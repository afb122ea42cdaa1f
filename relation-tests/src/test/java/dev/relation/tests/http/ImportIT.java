package dev.relation.tests.http;

import static dev.relation.tests.http.Api.user;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.server.RelationServer;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.host.Tools;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The packaged command line fills a stack of its own, with enough follows for Neo4j's offline importer. */
class ImportIT {
    private static final int USERS = 2020;
    private static final int FOLLOWS_EACH = 50;
    private static final long ERASED = 1000;
    private static final long LONER = 9000;
    private static final String THEN = "2019-03-04T05:06:07.089Z";

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();
    private Stack stack;

    @AfterEach
    void stop() {
        started.forEach(Process::destroyForcibly);
        if (stack != null) {
            stack.purge();
        }
    }

    @Test
    void aKilledImportIsFinishedByTheSameCommandAndThenServedLikeAnyWrites() throws Exception {
        Set<String> kept = writeInput();
        stack = Stack.up(
                folder.resolve("home"), StackOptions.defaults().withFreePorts().withServer(jar("server")));
        Client api = new Client(stack.plan().url().toString())
                .bearing(stack.plan().tokens().admin());
        long follows = kept.stream().filter(row -> row.startsWith("follow,")).count();
        int skipped = 2 * FOLLOWS_EACH + 1;

        Process killed = start("import", "input.csv");
        await().until(this::hasSpareTables);
        assertThat(killed.destroyForcibly().waitFor()).isNotZero();
        assertThat(run("import", "input.csv")).isEqualTo(counted(kept.size(), 0, skipped));

        assertThat(api.get("/v1/stats").ok().json())
                .isEqualTo(Reply.parse("{'users':%d,'follows':%d}", USERS - 1, follows));
        assertThat(hasSpareTables()).isFalse();
        assertThat(Files.readString(stack.member("neo4j").log())).contains("IMPORT DONE");
        run("export", "saved");
        assertThat(new HashSet<>(Files.readAllLines(folder.resolve("saved/relations.csv"))))
                .satisfies(rows ->
                        assertThat(rows.remove("kind,user_id,other_id,since")).isTrue())
                .isEqualTo(kept);

        List<Client> copies =
                Stream.of("mysql", "redis", "neo4j").map(api::pinnedTo).toList();
        assertAll(copies, user(100, "followers?limit=1000"), FOLLOWS_EACH);
        api.with("If-Match", "\"0\"").delete(user(99, "following", 100)).problem(412, "version_conflict");
        assertThat(api.with("If-Match", "\"1\"")
                        .delete(user(99, "following", 100))
                        .changed())
                .isTrue();
        assertThat(api.put(user(100, "blocking", 98)).changed()).isTrue();
        assertThat(api.put(user(100, "following", LONER)).flags()).containsExactly("requested");
        api.sync();
        assertAll(copies, user(100, "followers?limit=1000"), FOLLOWS_EACH - 2);

        assertThat(run("import", "input.csv")).isEqualTo(counted(0, kept.size() - 2, skipped + 2));
        assertThat(api.get("/v1/stats").ok().json().required("follows").asLong())
                .isEqualTo(follows - 2);
        assertThat(run("verify").findValuesAsString("differences")).containsOnly("0");
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith("relation-scratch-"));
    }

    /** Each user follows the next few in a ring. Gives the rows that the block and the erasure leave. */
    private Set<String> writeInput() throws IOException {
        Set<String> kept = new HashSet<>(List.of(
                "block,2,1," + THEN,
                "mute,3,4," + THEN,
                "request,5," + LONER + "," + THEN,
                "private,6,,",
                "private," + LONER + ",,",
                "erased," + ERASED + ",,"));
        List<String> rows = new ArrayList<>(List.of("kind,user_id,other_id,since"));
        rows.addAll(kept);
        for (long user = 0; user < USERS; user++) {
            for (int step = 1; step <= FOLLOWS_EACH; step++) {
                long other = (user + step) % USERS;
                rows.add("follow," + user + "," + other + "," + THEN);
                if (user != ERASED && other != ERASED && !(user == 1 && other == 2)) {
                    kept.add(rows.getLast());
                }
            }
        }
        Files.write(folder.resolve("input.csv"), rows);
        return kept;
    }

    private static void assertAll(List<Client> copies, String list, int length) {
        for (Client copy : copies) {
            assertThat(copy.read(list).ids()).hasSize(length);
        }
    }

    private static JsonNode counted(int imported, int duplicates, int skipped) {
        return Reply.parse(
                "{'imported':%d,'duplicates':%d,'selfLoops':0,'skipped':%d,'rejected':0}",
                imported, duplicates, skipped);
    }

    private boolean hasSpareTables() throws SQLException {
        var shard = stack.plan().mysql(1);
        try (var connection = DriverManager.getConnection(shard.url(), shard.username(), shard.password());
                var statement = connection.createStatement();
                var tables = statement.executeQuery("SHOW TABLES LIKE 'load%totals'")) {
            return tables.next();
        }
    }

    private JsonNode run(String... arguments) throws IOException, InterruptedException {
        Process process = start(arguments);
        assertThat(process.waitFor(3, TimeUnit.MINUTES) && process.exitValue() == 0)
                .as(Files.readString(folder.resolve("err")))
                .isTrue();
        return JsonMapper.shared().readTree(folder.resolve("out"));
    }

    private Process start(String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(Tools.java(), "-jar", jar("cli").toString(), "--json"));
        command.addAll(List.of(arguments));
        var program = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        program.environment().keySet().removeAll(Set.of("RELATION_URL", "RELATION_TOKEN"));
        program.environment().put("RELATION_HOME", stack.home().toString());
        program.environment().put("TMPDIR", folder.toString());
        started.add(program.start());
        return started.getLast();
    }

    /** After packaging the server's classes come from its jar, and every module builds into a folder of that name. */
    private static Path jar(String module) {
        String name = "relation-" + module;
        Path server = Path.of(URI.create(RelationServer.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        Path root = Path.of("").toAbsolutePath().getParent();
        return root.resolve(name)
                .resolve(root.resolve("relation-server").relativize(server))
                .resolveSibling(name + ".jar");
    }
}
