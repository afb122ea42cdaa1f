package dev.relation.tests.mysql;

import static dev.relation.tests.Patience.answerOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.Origin;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.count.Counts;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.Truth;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import dev.relation.core.write.rule.Rules;
import dev.relation.mysql.MySqlCluster;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WritePathTest extends ShardFixture {
    @Test
    void aWriteThatChangesNothingStillHasATokenThatTheBinlogHolds() {
        var command = new Command(newPair(), FOLLOW);
        Origin origin = mysql.origins().getFirst();
        for (boolean changes : List.of(true, false)) {
            Mark before = origin.checkpoint().mark();

            Outcome.Done done = writer.write(command);

            assertThat(done.changed()).isEqualTo(changes);
            assertThat(before.covers(done.token())).isFalse();
            assertThat(origin.checkpoint().mark().covers(done.token())).isTrue();
        }
    }

    @Test
    void twoInstancesThatWriteOneNewAccountLeaveNoGapInItsVersions() {
        long user = newUserOn(0);
        try (var second = new EdgeWriter(slots, truth, new Rules(100))) {
            var writes = IntStream.range(0, 60)
                    .mapToObj(n -> Futures.start(() ->
                            (n % 2 == 0 ? writer : second).write(new Command(new Pair(user, 1_000_000 + n), FOLLOW))))
                    .toList();

            assertThat(writes.stream()
                            .map(write -> write.join().edge().version())
                            .sorted())
                    .containsExactlyElementsOf(
                            LongStream.rangeClosed(1, 60).boxed().toList());
        }
        assertThat(counter.counts(List.of(user))).containsExactly(new Counts(user, 60, 0));
    }

    @Test
    void anAccountThatIsLockedElsewhereIsRefusedOnlyAfterASecondAndHoldsUpNoOther() throws SQLException {
        Pair locked = newPair();
        write(locked, new Change.Mute());
        try (var _ = lockAccount(locked)) {
            Stopwatch time = Stopwatch.createStarted();

            List<Outcome> outcomes =
                    writer.writeAll(List.of(new Command(locked, FOLLOW), new Command(newPair(), FOLLOW)));

            assertThat(time.elapsed()).isBetween(Duration.ofSeconds(1), Duration.ofSeconds(4));
            assertThatThrownBy(outcomes.getFirst()::orThrow)
                    .isInstanceOfSatisfying(
                            RefusedException.class,
                            refused -> assertThat(refused.isUnavailable()).isTrue());
            assertThat(outcomes.getLast().orThrow().changed()).isTrue();
        }
    }

    @Test
    void aWriteToALockedAccountGoesThroughOnceTheLockIsFree() throws SQLException {
        Pair locked = newPair();
        write(locked, new Change.Mute());
        CompletableFuture<Edge> waiting;
        try (var _ = lockAccount(locked)) {
            waiting = Futures.start(() -> write(locked, FOLLOW));
            IntStream.range(0, 3).forEach(_ -> write(newPair(), FOLLOW));

            assertThat(waiting).isNotDone();
        }

        assertThat(waiting.join().link().following()).isTrue();
    }

    @Test
    void aClientThatFallsSilentLosesItsLocksWhileIdleConnectionsStayAlive() {
        Pair pair = newPair();
        Edge before = write(pair, new Change.Mute());
        deliver(write(pair.reversed(), FOLLOW));
        var holding = new CountDownLatch(1);
        var thaw = new CountDownLatch(1);
        CompletableFuture<Token> frozen = Futures.start(() -> truth.transact(0, Set.of(pair), Set.of(), locked -> {
            holding.countDown();
            assertThat(Uninterruptibles.awaitUninterruptibly(thaw, Duration.ofMinutes(1)))
                    .isTrue();
            return new Truth.Update(locked.accounts().values(), List.of(new Truth.Revision(before, Cause.USER)), true);
        }));
        await().until(() -> holding.getCount() == 0);
        Set<String> connections = connections();

        Edge after = answerOf(() -> write(pair, FOLLOW));
        connections.removeAll(connections());
        thaw.countDown();

        assertThat(connections).as("connections that the server dropped").hasSize(1);
        assertThatThrownBy(frozen::join).hasCauseInstanceOf(RefusedException.class);
        assertThat(row(Side.OUT, pair)).contains(after);
    }

    @Test
    void aServerThatTakesAShardsAddressGetsNoWrite() {
        Pair pair = newPair();
        cluster.sql(0).run("UPDATE shard_identity SET shard = 1");
        try {
            assertThatThrownBy(() -> write(pair, FOLLOW)).hasMessageContaining("is not that shard");
        } finally {
            cluster.sql(0).run("UPDATE shard_identity SET shard = 0");
        }
        assertThat(row(Side.OUT, pair)).isEmpty();
    }

    @Test
    void theLeasesAreDealtOutAmongTheInstancesThatOffer() {
        List<Origin> first = mysql.origins();
        try (var instance = cluster.start()) {
            List<Origin> second = instance.getBean(MySqlCluster.class).origins();
            assertThat(first).allMatch(Origin::renewLease);

            second.forEach(Origin::renewLease);
            first.forEach(Origin::renewLease);
            assertThat(first).filteredOn(Origin::holdsLease).hasSize(1);
            assertThat(first)
                    .allMatch(origin ->
                            origin.holdsLease() != second.get(origin.shard()).holdsLease());

            first.forEach(Origin::releaseLease);
            assertThat(first).noneMatch(Origin::holdsLease);
            assertThat(second).allMatch(Origin::renewLease);
        }
    }

    private Connection lockAccount(Pair pair) throws SQLException {
        return cluster.sql(0).lock("account WHERE user_id = " + pair.from());
    }

    private Set<String> connections() {
        return new HashSet<>(cluster.sql(0)
                .run("SELECT id FROM information_schema.processlist WHERE user = '" + cluster.name + "'"));
    }
}
