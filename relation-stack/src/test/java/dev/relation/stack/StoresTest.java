package dev.relation.stack;

import static dev.relation.stack.Calls.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.relation.stack.host.Loopback;
import dev.relation.stack.member.Member;
import dev.relation.stack.member.Member.State;
import dev.relation.stack.plan.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.GraphDatabase;

/** One real stack, which each test leaves running. */
class StoresTest {
    private static final StackOptions OPTIONS =
            StackOptions.defaults().withFreePorts().withShards(1);

    private static Stack stack;

    @BeforeAll
    static void up(@TempDir Path folder) {
        stack = Stack.up(folder.resolve("a home with a path too long for a Unix socket " + "x".repeat(60)), OPTIONS);
    }

    @AfterAll
    static void purgeLeavesNoProcessAndNoFile() {
        stack.purge();

        assertThat(ProcessHandle.current()
                        .descendants()
                        .filter(process -> process.info().command().isPresent()))
                .isEmpty();
        assertThat(stack.members()).flatMap(Member::ports).allMatch(Loopback::isFree);
        assertThat(stack.home()).doesNotExist();
    }

    @Test
    void mysqlIsSetUpForDebezium() throws SQLException {
        Endpoint service = stack.plan().mysql(0);

        assertThat(sql(
                        service,
                        "SELECT CONCAT_WS(' ', @@gtid_mode, @@binlog_format, @@binlog_row_image, @@sync_binlog)"))
                .isEqualTo("ON ROW FULL 1");
        assertThat(sql(service, "SHOW BINARY LOG STATUS")).startsWith("binlog.");
        assertThat(sql(stack.plan().mysqlRoot(0), "SELECT COUNT(*) FROM mysql.user WHERE authentication_string = ''"))
                .isEqualTo("0");
    }

    @Test
    void aKilledShardKeepsWhatItCommitted() throws SQLException {
        sql(stack.plan().mysql(0), "CREATE TABLE kept AS SELECT 7 AS n");

        stack.member("mysql-0").kill();
        assertThatThrownBy(() -> sql(stack.plan().mysql(0), "SELECT 1")).isInstanceOf(SQLException.class);
        stack.member("mysql-0").start();

        assertThat(sql(stack.plan().mysql(0), "SELECT n FROM kept")).isEqualTo("7");
    }

    @Test
    void theTruthCannotBeWipedOrSetBack() {
        Member shard = stack.member("mysql-0");

        assertAll(
                () -> assertThatThrownBy(shard::wipe).hasMessageContaining("not a copy"),
                () -> assertThatThrownBy(shard::restore).hasMessageContaining("not a copy"));
        assertThat(shard.state()).isEqualTo(State.RUNNING);
    }

    @Test
    void redisGoesBackToItsBackupOnceAndOtherwiseStartsEmpty() throws IOException {
        Member redis = stack.member("redis");
        redis("INCR n");
        redis.backup();
        redis("INCR n");

        redis.restore();
        assertThat(redis("INCR n")).isEqualTo(":2");

        redis.stop();
        redis.start();
        assertThat(redis("EXISTS n")).isEqualTo(":0");
    }

    @Test
    void neo4jGoesBackToItsBackupAndIsEmptyAfterAWipe() {
        Member neo4j = stack.member("neo4j");
        cypher("CREATE (n:Kept) RETURN count(n)");
        neo4j.backup();
        cypher("CREATE (n:Lost) RETURN count(n)");

        neo4j.restore();
        assertThat(cypher("MATCH (n) RETURN count(n)")).isEqualTo(1);

        neo4j.wipe();
        assertThat(cypher("MATCH (n) RETURN count(n)")).isZero();
    }

    @Test
    void aGraphThatAKilledImportLeftHalfInPlaceIsFinished() throws IOException {
        cypher("CREATE (n:Built) RETURN count(n)");
        stack.member("neo4j").kill();
        Path folder = stack.home().resolve("neo4j");
        Path rest = Files.createDirectories(folder.resolve("built/data/databases"));
        Files.move(folder.resolve("data/databases/neo4j"), rest.resolve("neo4j"));
        Path unfinished = Files.createDirectories(folder.resolve("building"));

        stack.settleGraph();

        assertThat(cypher("MATCH (n:Built) DELETE n RETURN count(n)")).isEqualTo(1);
        assertThat(List.of(unfinished, folder.resolve("built"))).noneMatch(Files::exists);
    }

    @Test
    void aSecondUpRevivesWhatIsDownAndLeavesTheRestAlone() throws SQLException, IOException {
        Endpoint shard = stack.plan().mysql(0);
        String binlog = sql(shard, "SHOW BINARY LOG STATUS");
        stack.member("redis").kill();
        stack.member("neo4j").freeze();
        assertThat(stack.member("neo4j").state()).isEqualTo(State.FROZEN);

        Stack again = Stack.up(stack.home(), OPTIONS);

        assertThat(again.serverSettings()).isEqualTo(stack.serverSettings());
        assertThat(stack.members()).extracting(Member::state).containsOnly(State.RUNNING);
        assertThat(redis("PING")).isEqualTo("+PONG");
        assertThat(sql(shard, "SHOW BINARY LOG STATUS"))
                .as("a restart opens a new binlog")
                .isEqualTo(binlog);
    }

    @Test
    void aSecondUpWithAnotherShapeIsRefused() {
        int port = stack.plan().httpPort();

        assertThatThrownBy(() -> Stack.up(stack.home(), OPTIONS.withShards(3))).hasMessageContaining("on 1 shards");
        assertThatThrownBy(() -> Stack.up(stack.home(), OPTIONS.withPort(port + 1)))
                .hasMessageContaining("is running on port " + port);
    }

    @Test
    void aFailedUpEndsWhatItStartedAndNothingElse() {
        stack.member("redis").kill();

        assertThatThrownBy(() -> Stack.up(stack.home(), OPTIONS.withServer(Path.of("missing.jar"))))
                .hasMessage("missing.jar is not built");

        assertThat(stack.members())
                .extracting(Member::state)
                .containsExactly(State.RUNNING, State.STOPPED, State.RUNNING);
        stack.member("redis").start();
    }

    @Test
    void theServerGetsItsSettingsVerbatimAndRunsFromACopy(@TempDir Path build) throws IOException {
        Path jar = EchoServer.jarIn(build);
        String awkward = "a \"b\" \\ #c 'd' @e";
        var options = OPTIONS.withServer(jar).withServerSettings(Map.of("note", awkward));

        Member server = Stack.up(stack.home(), options).member("server");

        assertThat(server.log()).content().contains("--note=" + awkward + "\n").doesNotContain(jar.toString());
        server.stop();
        assertThat(server.ports()).allMatch(Loopback::isFree);
    }

    @Test
    void credentialsArePrivateAndOffCommandLines() throws IOException {
        var plan = stack.plan();
        List<String> passwords = List.of(
                plan.mysql(0).password(), plan.redis().password(), plan.neo4j().password());

        assertThat(Files.getPosixFilePermissions(stack.home().resolve("stack.properties")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(ProcessHandle.current().descendants().flatMap(process -> process.info().commandLine().stream()))
                .noneMatch(line -> passwords.stream().anyMatch(line::contains));
    }

    private static String redis(String command) throws IOException {
        return Calls.redis(stack.plan().redis(), command);
    }

    /** Runs without the driver's retries, which would hide a start that returned too early. */
    private static long cypher(String query) {
        Endpoint neo4j = stack.plan().neo4j();
        try (var driver = GraphDatabase.driver(neo4j.url(), AuthTokens.basic(neo4j.username(), neo4j.password()));
                var session = driver.session()) {
            return session.run(query).single().get(0).asLong();
        }
    }
}
