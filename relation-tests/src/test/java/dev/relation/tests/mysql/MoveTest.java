package dev.relation.tests.mysql;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.reflect.Reflection;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Chore;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.admin.Sharding;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.shard.move.MoveStore;
import dev.relation.core.shard.move.Mover;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.Counts;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.search.People;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.job.JobStore;
import dev.relation.core.write.receipt.Delivery;
import dev.relation.core.write.receipt.Message;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import dev.relation.tests.Proxies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whole moves, as the mover makes them. */
class MoveTest extends MoveFixture {
    @Test
    void aMoveChangesNoCountSendsNoChangeAndMisleadsNoInstanceThatMissedIt() {
        // The fans of two users fill more than one step each.
        instance.writer
                .writeAll(LongStream.range(10, 2600)
                        .boxed()
                        .flatMap(fan -> LongStream.range(0, 4)
                                .mapToObj(star -> new Command(new Pair(fan, star), ShardFixture.FOLLOW)))
                        .toList())
                .forEach(Outcome::orThrow);
        LongStream.range(0, 20).forEach(user -> instance.truth.setPrivate(user, true));
        JobStore jobs = instance.beans.getBean(JobStore.class);
        LongStream.range(5000, 5020).forEach(jobs::beginErasure);
        catchUp();
        List<Long> users = LongStream.range(0, 500).boxed().toList();
        List<Counts> counts = instance.counter.counts(users);
        Stats totals = totals();
        versionsSent.clear();
        var unaware = new Instance();
        var unawareWriter = new Instance();
        running.add(unawareWriter.writer);

        move(instance.moves, () -> assertThat(instance.counter.counts(users)).isEqualTo(counts));

        assertThat(totals()).isEqualTo(totals);
        assertThat(versionsSent).isEmpty();
        assertThat(unaware.counter.counts(users)).isEqualTo(counts);
        assertThat(LongStream.range(0, 20)).allMatch(unaware.truth::isPrivate);
        assertThat(instance.slots.shards().stream()
                        .mapToInt(shard -> jobs.pending(shard, null, 100).size())
                        .sum())
                .isEqualTo(20);
        long moved = LongStream.range(10, 2600)
                .filter(user -> instance.slots.shardOf(user) == 2)
                .findFirst()
                .orElseThrow();
        assertThat(unawareWriter
                        .writer
                        .write(new Command(new Pair(moved, 0), new Change.End()))
                        .changed())
                .isTrue();
        assertThatThrownBy(() -> instance.writer.write(new Command(new Pair(moved, 5000), ShardFixture.FOLLOW)))
                .hasMessageContaining("erased");
        assertSound();
        assertThat(cluster.start().getBean(SlotMap.class).shards())
                .as("from the first two URLs")
                .hasSize(3);
    }

    @Test
    void aMoveThatDiesAtEveryStepLosesNoWrite() {
        var other = new Instance();
        running.add(other.writer);
        Map<Pair, Long> acknowledged = new ConcurrentHashMap<>();
        var random = new Random(1);
        var writes = new Chore("writes", Duration.ZERO, () -> {
            List<Command> commands = Stream.generate(() -> new Pair(random.nextInt(USERS), USERS + random.nextInt(5)))
                    .limit(20)
                    .map(pair -> new Command(pair, random.nextInt(3) == 0 ? new Change.End() : ShardFixture.FOLLOW))
                    .toList();
            other.writer.writeAll(commands).forEach(outcome -> {
                if (outcome instanceof Outcome.Done done) {
                    acknowledged.put(done.edge().pair(), done.edge().version());
                }
            });
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        });
        running.add(writes);

        move(dyingOnceAfterEachStep(), () -> {});
        writes.close();
        // The interrupted round may still be under way.
        other.writer.close();

        assertSound();
        Map<Pair, Edge> rows = instance.beans
                .getBean(Tables.class)
                .table(Side.OUT, instance.slots.shards())
                .find(acknowledged.keySet());
        assertThat(rows).hasSameSizeAs(acknowledged);
        assertThat(rows)
                .allSatisfy((pair, row) -> assertThat(row.version()).isGreaterThanOrEqualTo(acknowledged.get(pair)));
        assertThat(versionsSent)
                .hasSizeGreaterThan(USERS)
                .allSatisfy((pair, versions) -> assertThat(versions).isSorted().doesNotHaveDuplicates());
        assertThat(rows)
                .allSatisfy((pair, row) -> assertThat(versionsSent.get(pair)).endsWith(row.version()));
        assertThat(published).isEqualTo(versionsSent);
    }

    @Test
    void aMoveWaitsForNoOutletAndKeepsItsOrderTheNamesAndTheReceipts() {
        List<Pair> pairs =
                LongStream.range(1, 40).mapToObj(user -> new Pair(user, 0)).toList();
        var delivery = new Delivery(7, Map.of(0L, 1L, 40L, 1L));
        List<Command> follows = pairs.stream()
                .map(pair -> new Command(
                        pair, ShardFixture.FOLLOW, OptionalLong.empty(), new Message(delivery, pair.from())))
                .toList();
        People people = instance.beans.getBean(People.class);
        assertThat(people.save(pairs.stream().collect(toMap(Pair::from, pair -> "张'😀" + pair.from())))
                        .erased())
                .isEmpty();
        stuck.add(LaneId.of(JOURNAL, 0));
        instance.writer.writeAll(follows).forEach(Outcome::orThrow);

        move(instance.moves, () -> {});
        pairs.forEach(pair -> instance.writer.write(new Command(pair, new Change.End())));
        assertThat(instance.writer.writeAll(follows))
                .noneMatch(outcome -> outcome.orThrow().changed());
        barrier.await(Set.of(Copy.NEO4J), PATIENCE);
        resets.clear();
        stuck.clear();
        catchUp();

        assertThat(pairs)
                .anyMatch(pair -> instance.slots.shardOf(pair.from()) == 2)
                .allSatisfy(pair -> {
                    assertThat(published.get(pair)).containsExactly(1L, 2L);
                    assertThat(people.nameOf(pair.from())).isEqualTo("张'😀" + pair.from());
                });
        assertThat(resets).isEmpty();

        board.force(lanes.replica(LaneId.of(JOURNAL, 0)), Position.Rebuilding.anew());
        await().until(() -> resets.equals(List.of(0, 2)));
    }

    @Test
    void aGraphRestoredFromBeforeAHandOverCannotResume() {
        Mark backup = board.streaming(LaneId.of(Copy.NEO4J, 0)).orElseThrow().mark();

        move(instance.moves, () -> {});

        assertThat(lanes.origins().getFirst().canResume(Copy.NEO4J, backup)).isFalse();
        assertThat(lanes.origins().getFirst().canResume(Copy.FOLLOWER, backup)).isTrue();
    }

    @Test
    void aServerThatCannotBeTheNextShardIsRefusedWithTheCause() {
        String spare = cluster.spareUrl();
        assertRefused("mysql-2", "jdbc:mysql://host:port/database");
        assertRefused(spare + "&allowLoadLocalInfile=true", "options of its own");
        assertRefused(spare.replace("_spare", "_missing"), "Cannot log in");
        new Sql(0, cluster.name + "_spare").run("CREATE TABLE theirs (id INT PRIMARY KEY)");
        assertRefused(spare, "Give an empty database");
        new Sql(0, cluster.name + "_spare").run("DROP TABLE theirs");

        assertThat(sharding.add(ADMIN, cluster.sql(1).url()).move()).isNull();
        assertThat(sharding.add(ADMIN, spare).move()).isEqualTo(new Sharding.Move("mysql-2", "copying", 0, 1365, 0L));
        assertThat(sharding.add(ADMIN, spare).shards()).hasSize(3);
        assertRefused(spare.replace("_spare", "_next"), "must wait until the move to mysql-2 has ended");
    }

    private void assertRefused(String url, String cause) {
        assertThatThrownBy(() -> sharding.add(ADMIN, url))
                .isInstanceOf(RefusedException.class)
                .hasMessageContaining(cause);
    }

    private void move(MoveStore steps, Runnable meanwhile) {
        sharding.add(ADMIN, cluster.spareUrl());
        running.add(new Mover(instance.slots, steps, lanes, barrier, 100_000));
        await().pollInterval(Duration.ofMillis(5)).until(() -> {
            meanwhile.run();
            return sharding.overview(ADMIN).move() == null;
        });
        catchUp();
    }

    /** A dead instance calls nothing off, so after a step fails, the calls of the next moment fail too. */
    private MoveStore dyingOnceAfterEachStep() {
        Set<String> done = ConcurrentHashMap.newKeySet();
        var deadUntil = new AtomicLong(System.nanoTime());
        return Reflection.newProxy(MoveStore.class, (_, method, arguments) -> {
            if (System.nanoTime() - deadUntil.get() > 0) {
                Object result = Proxies.invoke(instance.moves, method, arguments);
                Layout layout = instance.slots.layout();
                if ((layout.source() > 0 && layout.isHandingOver())
                        || !done.add(method.getName() + layout.phase() + layout.source())) {
                    return result;
                }
                deadUntil.set(System.nanoTime() + Duration.ofMillis(100).toNanos());
            }
            throw RefusedException.unavailable("The instance died");
        });
    }

    /** Each row is on its owner alone, the mirror equals the truth, and the counts equal the rows. */
    private void assertSound() {
        catchUp();
        Map<String, List<String>> edges = new HashMap<>();
        for (int shard : instance.slots.shards()) {
            Sql sql = shard == 2 ? new Sql(0, cluster.name + "_spare") : cluster.sql(shard);
            for (String users : List.of(
                    "from_id FROM following",
                    "to_id FROM follower",
                    "user_id FROM account WHERE sequence > 0",
                    "user_id FROM follower_count")) {
                assertThat(sql.run("SELECT DISTINCT " + users))
                        .allMatch(user -> instance.slots.shardOf(Long.parseLong(user)) == shard);
            }
            for (String table : List.of("following", "follower")) {
                edges.computeIfAbsent(table, _ -> new ArrayList<>())
                        .addAll(sql.run("SELECT CONCAT_WS(' ', from_id, to_id, version, state, since) FROM " + table));
            }
        }
        assertThat(new TreeSet<>(edges.get("follower"))).isNotEmpty().isEqualTo(new TreeSet<>(edges.get("following")));
        instance.counter.audits(instance.slots.shards()).forEach(MoveTest::assertNoDifference);
    }

    private static <K> void assertNoDifference(Audit<K> audit) {
        audit.keys().forEach(keys -> assertThat(audit.differing(keys)).isEmpty());
    }

    private Stats totals() {
        return instance.slots.shards().stream().map(instance.counter::totals).reduce(Stats.ZERO, Stats::plus);
    }
}
