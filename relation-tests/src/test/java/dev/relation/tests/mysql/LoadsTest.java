package dev.relation.tests.mysql;

import static dev.relation.tests.contract.Backend.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.cdc.Replication;
import dev.relation.core.edge.Pair;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.reconcile.History;
import dev.relation.core.reconcile.Rebuilds;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.admin.Loads;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Counts;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.load.Part;
import dev.relation.core.store.load.Rows;
import dev.relation.core.store.load.SpareTables;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Truth;
import dev.relation.core.write.job.JobStore;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import dev.relation.core.write.rule.Rules;
import dev.relation.counter.CounterService;
import dev.relation.mysql.MySqlCluster;
import dev.relation.tests.Proxies;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ApplicationContext;

/** Each test has empty shards of its own, and loads two users, one on each shard, who follow each other. */
class LoadsTest {
    private final ScratchCluster cluster = new ScratchCluster();
    private final ApplicationContext beans = cluster.start();
    private final SlotMap slots = beans.getBean(SlotMap.class);
    private final MySqlCluster mysql = beans.getBean(MySqlCluster.class);
    private final SpareTables spare = beans.getBean(SpareTables.class);
    private final Counter counter = new CounterService(slots, beans.getBean(CountLedger.class));
    private final EdgeWriter writer = new EdgeWriter(slots, beans.getBean(Truth.class), new Rules(100));
    private final LaneBoard board = new LaneBoard();
    private final Lanes mirrors =
            new Lanes(mysql::origins, Set.of(Copy.FOLLOWER), lane -> mysql.mirror(lane, counter, writer));
    private final Replication replication = new Replication(
            slots,
            mirrors,
            board,
            new Rebuilds(slots, beans.getBean(Tables.class), null, counter, List.of(), new History()),
            Duration.ofSeconds(2),
            true);
    private final Loads loads = new Loads(spare, mirrors, board);
    private final long ada = userOn(0, 0);
    private final long bob = userOn(1, ada);
    private final long eve = userOn(1, bob);

    @AfterEach
    void stop() {
        replication.close();
        writer.close();
        cluster.close();
    }

    @Test
    void aLoadIsUnseenUntilItIsFinishedAndTheMirrorsGoOnFromIt() {
        replication.start();
        awaitMirrors();
        long load = fill();
        assertThat(pairs("following")).isEmpty();

        assertThat(loads.finish(ADMIN, load, Duration.ZERO).positions()).hasSize(2);

        assertThat(mirrors.replicas(Copy.FOLLOWER))
                .allMatch(mirror -> mirror.position().orElseThrow() instanceof Position.Streaming);
        assertThat(totals()).isEqualTo(new Stats(2, 2));
        assertThat(spareTables()).isEmpty();
        assertThat(writer.write(new Command(new Pair(ada, bob), new Change.End()))
                        .edge()
                        .version())
                .isEqualTo(2);
        awaitMirrors();
        assertThat(pairs("follower")).containsExactly(bob + " " + ada);
        assertThat(counter.counts(List.of(bob))).containsExactly(new Counts(bob, 1, 0));
        assertThat(loads.begin(ADMIN).obstacle()).isEqualTo("the service is not empty");
    }

    @Test
    void theRowsAreInTheBinlogForReplicas() throws SQLException {
        cluster.sql(0).run("FLUSH BINARY LOGS");
        loads.finish(ADMIN, fill(), Duration.ZERO);

        List<String> events = new ArrayList<>();
        String file = cluster.sql(0).run("SHOW BINARY LOG STATUS").getFirst();
        try (var connection = cluster.sql(0).connect();
                var statement = connection.createStatement();
                var rows = statement.executeQuery("SHOW BINLOG EVENTS IN '" + file + "'")) {
            while (rows.next()) {
                events.add(rows.getString("Event_type") + " " + rows.getString("Info"));
            }
        }
        assertThat(String.join("\n", events))
                .contains("RENAME TABLE")
                .satisfies(log -> Stream.of("following", "follower", "account", "follower_count", "totals")
                        .forEach(table ->
                                assertThat(log).containsPattern("load_\\d+_" + table + "\\)\n(Write|Update)_rows")));
    }

    @Test
    void aWriteDuringTheLoadStopsItAndSurvives() {
        long load = fill();
        follow(eve, bob);

        assertThat(loads.finish(ADMIN, load, Duration.ZERO).obstacle()).isEqualTo("the service is not empty");

        assertThat(pairs("following")).containsExactly(eve + " " + bob);
        assertThat(spareTables()).isEmpty();
    }

    @Test
    void anErasureCountsAsAWriteAtTheLastMoment() {
        long load = fill();
        spare.complete(load);
        beans.getBean(JobStore.class).markErased(0, ada);

        assertThat(spare.swap(load, 0, Long.MAX_VALUE)).isEmpty();
        assertThat(pairs("following")).isEmpty();
    }

    @Test
    void aWriteBetweenTwoShardsSurvivesAndTheMirrorsAreMadeToFit() {
        replication.start();
        awaitMirrors();

        var finished = beforeSecondSwap(() -> follow(eve, ada)).finish(ADMIN, fill(), Duration.ZERO);

        assertThat(finished.obstacle()).isEqualTo("the service was written to meanwhile");
        awaitMirrors();
        assertThat(pairs("following")).containsExactlyInAnyOrder(ada + " " + bob, eve + " " + ada);
        assertThat(pairs("follower")).containsExactlyInAnyOrderElementsOf(pairs("following"));
        assertThat(totals()).isEqualTo(new Stats(3, 2));
    }

    @Test
    void aFailureBetweenTwoShardsLeavesNoMirrorWaitingAndNoSpareTable() {
        long load = fill();
        Loads failing = beforeSecondSwap(() -> {
            throw RefusedException.unavailable("mysql-1 is not answering");
        });

        assertThatThrownBy(() -> failing.finish(ADMIN, load, Duration.ZERO)).hasMessageContaining("mysql-1");

        assertThat(mirrors.replicas(Copy.FOLLOWER))
                .allMatch(mirror -> mirror.position().orElseThrow() instanceof Position.Rebuilding);
        assertThat(spareTables()).isEmpty();
    }

    @Test
    void afterAKillBetweenTwoShardsTheMarkersRunOutAndTheMirrorsAreMadeToFit() {
        long load = fill();
        spare.complete(load);
        var marker = Position.Loading.lasting(Duration.ofSeconds(1));
        mirrors.replicas(Copy.FOLLOWER).forEach(mirror -> board.force(mirror, marker));
        assertThat(spare.swap(load, 0, Long.MAX_VALUE)).isPresent();

        replication.start();
        awaitMirrors();

        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(marker.until());
        assertThat(pairs("follower")).containsExactly(ada + " " + bob);
        assertThat(totals()).isEqualTo(new Stats(2, 1));
    }

    @Test
    void noTableIsSwappedOnceTheMarkerHasRunOut() {
        long load = fill();
        spare.complete(load);

        assertThatThrownBy(() -> spare.swap(load, 0, System.currentTimeMillis() - 1))
                .hasMessageContaining("took too long");
        assertThat(pairs("following")).isEmpty();
    }

    @Test
    void aLaterLoadEndsAnEarlierOne() {
        long first = fill();
        long second = fill();

        assertThatThrownBy(() -> add(first, Part.FOLLOWING, eve, ada, 7)).hasMessageContaining("has ended it");
        assertThatThrownBy(() -> loads.finish(ADMIN, first, Duration.ZERO)).hasMessageContaining("has ended it");
        assertThat(loads.finish(ADMIN, second, Duration.ZERO).obstacle()).isNull();
        assertThat(pairs("following")).hasSize(2);
    }

    @Test
    void aRepeatedRowIsRefusedWithItsWholeChunk() {
        long load = fill();

        assertThatThrownBy(() -> add(load, Part.FOLLOWING, bob, eve, 7, bob, ada, 8))
                .hasMessageContaining("repeats a row");
        assertThatThrownBy(() -> add(load, Part.USERS, ada, 1, 1, 0)).hasMessageContaining("repeats a row");
        assertThat(loads.finish(ADMIN, load, Duration.ZERO).obstacle()).isNull();
    }

    @Test
    void partsThatDoNotAddUpAreRefused() {
        long uncounted = fill();
        add(uncounted, Part.FOLLOWING, eve, ada, 7);
        assertThatThrownBy(() -> loads.finish(ADMIN, uncounted, Duration.ZERO))
                .hasMessageContaining("than its users count");

        long unmirrored = fill();
        add(unmirrored, Part.FOLLOWING, eve, ada, 7);
        add(unmirrored, Part.USERS, eve, 1, 0, 0);
        assertThatThrownBy(() -> loads.finish(ADMIN, unmirrored, Duration.ZERO))
                .hasMessageContaining("following and followers");

        assertThat(pairs("following")).isEmpty();
        assertThat(spareTables()).isEmpty();
    }

    @Test
    void aShardThatTakesNoFilesIsAnObstacle() {
        cluster.sql(1).run("SET GLOBAL local_infile = OFF");
        try {
            assertThat(loads.begin(ADMIN).obstacle()).isEqualTo("mysql-1 has local_infile=OFF");
        } finally {
            cluster.sql(1).run("SET GLOBAL local_infile = ON");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"CREATE", "DROP", "ALTER", "LOCK TABLES"})
    void aMissingGrantIsAnObstacle(String privilege) {
        cluster.sql(1).run("REVOKE %s ON %2$s.* FROM %2$s".formatted(privilege, cluster.name));

        assertThat(loads.begin(ADMIN).obstacle())
                .startsWith("mysql-1 does not grant")
                .contains(privilege);
        assertThat(spareTables()).isEmpty();
    }

    private long fill() {
        long load = loads.begin(ADMIN).load();
        add(load, Part.FOLLOWING, ada, bob, 5, bob, ada, 6);
        add(load, Part.FOLLOWERS, ada, bob, 6, bob, ada, 5);
        add(load, Part.USERS, ada, 1, 1, 0, bob, 1, 1, 1);
        return load;
    }

    private void add(long load, Part part, long... cells) {
        var bytes = ByteBuffer.allocate(cells.length * Long.BYTES);
        bytes.asLongBuffer().put(cells);
        loads.add(ADMIN, load, () -> new Rows(part, bytes.array()));
    }

    private Loads beforeSecondSwap(Runnable event) {
        SpareTables disturbed = Proxies.before(SpareTables.class, spare, (method, arguments) -> {
            if (method.equals("swap") && arguments[1].equals(1)) {
                event.run();
            }
        });
        return new Loads(disturbed, mirrors, board);
    }

    private void follow(long user, long other) {
        writer.write(new Command(new Pair(user, other), ShardFixture.FOLLOW));
    }

    private void awaitMirrors() {
        new Barrier(mirrors, board).await(Set.of(Copy.FOLLOWER), Duration.ofSeconds(60));
    }

    private Stats totals() {
        return counter.totals(0).plus(counter.totals(1));
    }

    private List<String> pairs(String table) {
        return cluster.select("SELECT CONCAT(from_id, ' ', to_id) FROM " + table + " WHERE state = 2");
    }

    private List<String> spareTables() {
        return cluster.select("SHOW TABLES LIKE 'load%'");
    }

    private long userOn(int shard, long after) {
        return LongStream.iterate(after + 1, user -> user + 1)
                .filter(user -> slots.shardOf(user) == shard)
                .findFirst()
                .orElseThrow();
    }
}
