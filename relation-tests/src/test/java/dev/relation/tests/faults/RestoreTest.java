package dev.relation.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.lane.Lanes;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Source;
import dev.relation.core.write.Action;
import dev.relation.stack.host.Folders;
import dev.relation.stack.member.Member;
import dev.relation.tests.SharedStack;
import dev.relation.tests.contract.Backend;
import dev.relation.tests.mysql.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rehearses docs/backup.md while the service runs. Each backup is younger than all that other tests have written. */
class RestoreTest {
    private static final List<Integer> SHARDS = List.of(0, 1);
    private static final ConditionFactory SOON = await().atMost(Duration.ofMinutes(2))
            .pollInterval(Duration.ofMillis(50))
            .pollInSameThread()
            .ignoreException(RefusedException.class);

    private final Backend backend = new Backend();
    private final Member server = SharedStack.get().member("mysql-0");
    private final Path folder;
    private final Operator operator;

    RestoreTest(@TempDir Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        operator = new Operator(folder);
    }

    @AfterEach
    void leaveTheShardsOpen() {
        server.start();
        SHARDS.forEach(shard -> new Sql(shard, "mysql").run("SET GLOBAL offline_mode = OFF"));
    }

    @Test
    void allShardsAreRestoredFromDumpsOfDifferentMomentsUnderWrites() throws IOException, InterruptedException {
        var story = new Divergence(backend);
        var churn = new Churn(backend);
        try (churn) {
            String version = operator.follow("Back up", 0);
            story.goOn();
            assertThat(operator.follow("Back up", 1)).isEqualTo(version);
            int changes = churn.changes();
            await().until(() -> churn.changes() > changes + 20);
            for (String step : List.of("Load the dump", "Let the service in")) {
                for (int shard : SHARDS) {
                    operator.follow(step, shard);
                }
            }
            awaitMending(SHARDS);
        }

        backend.sync();
        story.assertMended();
        Scene.assertSound(backend, churn.users);
    }

    @Test
    void aShardIsRestoredToANewServerAndToAPointInTime() throws IOException, InterruptedException {
        operator.follow("Back up", 0);
        var story = new Divergence(backend);
        LocalDateTime until = LocalDateTime.now(ZoneOffset.UTC)
                .truncatedTo(ChronoUnit.SECONDS)
                .plusSeconds(1);
        await().until(() -> LocalDateTime.now(ZoneOffset.UTC).isAfter(until));
        story.goOn();
        operator.follow("Save the binlog", 0);

        server.delete();
        server.start();
        operator.follow("Load the dump", 0);
        operator.variables.put("UNTIL", until.format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss")));
        operator.follow("Replay the binlog", 0);
        operator.follow("Let the service in", 0);

        awaitMending(List.of(0));
        story.assertMended();
    }

    @Test
    void aDumpIsNoticedThoughItLeavesTheGtidsAsTheyAre() throws IOException, InterruptedException {
        var story = new Divergence(backend);
        operator.follow("Back up", 0);
        story.goOn();

        Sql.ofService(0).run("SET GLOBAL offline_mode = ON");
        operator.run(
                "grep -v '^SET @@GLOBAL.GTID_PURGED\\|^[0-9a-f-]*:[0-9]' $SHARD.sql | mysql --defaults-file=$SHARD.cnf",
                0);
        story.hideTheTraces();
        operator.follow("Let the service in", 0);

        awaitMending(List.of(0));
        story.assertMended();
    }

    @Test
    void aCopyThatWasOutWhileASnapshotsGtidsWereUsedAgainIsRebuilt() throws IOException {
        Path data = SharedStack.get().home().resolve("mysql-0/data");
        Member graph = SharedStack.get().member("neo4j");
        long fan = backend.newUserOn(0);
        List<Long> idols = backend.newUsers(2);
        server.kill();
        Folders.copy(data, folder.resolve("snapshot"));
        server.start();
        SOON.untilAsserted(() -> backend.act(fan, Action.FOLLOW, idols.getFirst()));
        backend.sync();
        backend.assertTrue(Source.REDIS, fan, idols);

        graph.freeze();
        try {
            GtidSet lost = executed();
            server.kill();
            Folders.copy(folder.resolve("snapshot"), data);
            server.start();
            SOON.untilAsserted(() -> backend.act(fan, Action.FOLLOW, idols.getLast()));
            SOON.until(() -> {
                backend.bean(Lanes.class).origins().getFirst().beat();
                return executed().containsAll(lost);
            });
        } finally {
            graph.thaw();
        }

        backend.sync();
        assertThat(backend.list(Source.MYSQL, fan, ListKind.FOLLOWING))
                .extracting(Entry::userId)
                .containsExactly(idols.getLast());
        Scene.assertSound(backend, List.of(fan, idols.getFirst(), idols.getLast()));
    }

    private void awaitMending(List<Integer> shards) {
        backend.sync();
        shards.forEach(shard ->
                SOON.until(() -> operator.follow("See that it is done", shard).equals("0")));
        backend.sync();
    }

    private static GtidSet executed() {
        return GtidSet.parse(Sql.ofService(0).run("SELECT @@gtid_executed").getFirst());
    }
}
