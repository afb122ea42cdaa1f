package dev.relation.tests.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.relation.cdc.Replication;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Lanes;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.Stats;
import dev.relation.core.write.job.JobStore;
import dev.relation.core.write.job.Jobs;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Rules;
import dev.relation.tests.Proxies;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Erasure with real mirror lanes. */
class ErasureTest extends ShardFixture {
    private final LaneBoard board = new LaneBoard();
    private final Lanes lanes =
            new Lanes(mysql::origins, Set.of(Copy.FOLLOWER), lane -> mysql.mirror(lane, counter, writer));
    private final Barrier barrier = new Barrier(lanes, board);
    private final JobStore store = beans.getBean(JobStore.class);

    /** The tables start empty, so there is nothing to rebuild. */
    private final Replication replication =
            new Replication(slots, lanes, board, (_, _) -> {}, Duration.ofSeconds(2), true);

    @BeforeAll
    void startLanes() {
        replication.start();
        awaitMirrors();
    }

    @AfterAll
    void stopLanes() {
        replication.close();
    }

    @Test
    void anErasureLeavesNoRowAndNoCountThatIncludesTheUser() {
        assertErases(store);
    }

    @Test
    void anErasureThatIsCutShortAtEachStepResumes() {
        // Between the shards' markers, and between the two tables on each side.
        Set<String> failing = Set.of("markErased 2", "deleteTombstones 2", "deleteTombstones 6");
        Multiset<String> calls = ConcurrentHashMultiset.create();
        assertErases(Proxies.before(JobStore.class, store, (method, _) -> {
            if (failing.contains(method + " " + (calls.add(method, 1) + 1))) {
                throw RefusedException.unavailable("The instance died");
            }
        }));
        assertThat(calls.count("deleteTombstones")).isGreaterThan(6);
    }

    private void assertErases(JobStore steps) {
        Stats before = totals();
        long user = newUserOn(0);
        truth.setPrivate(user, true);
        List<Long> others = new ArrayList<>();
        for (int shard : slots.shards()) {
            for (Change change : List.of(FOLLOW, new Change.Block(), new Change.Mute())) {
                for (Side side : Side.values()) {
                    others.add(newUserOn(shard));
                    write(Pair.of(user, side, others.getLast()), change);
                }
            }
            write(new Pair(newUserOn(shard), user), new Change.Follow(true));
        }
        Pair bystanders = new Pair(others.getFirst(), others.getLast());
        write(bystanders, FOLLOW);

        store.beginErasure(user);
        try (var jobs = new Jobs(slots, mysql::origins, steps, beans.getBean(Tables.class), writer, barrier)) {
            jobs.awaitPresent(Duration.ofSeconds(30));
        }
        awaitMirrors();

        for (String table : List.of("following", "follower")) {
            assertThat(cluster.select("SELECT 1 FROM %s WHERE %d IN (from_id, to_id)".formatted(table, user)))
                    .isEmpty();
        }
        assertThat(cluster.select(
                        "SELECT following + requested + is_private FROM account WHERE sequence > 0 AND user_id = "
                                + user))
                .containsExactly("0");
        assertThat(followers(user)).isZero();
        assertThat(totals().minus(before)).isEqualTo(new Stats(2, 1));
        for (Side side : Side.values()) {
            assertThatThrownBy(() -> write(Pair.of(user, side, others.getLast()), FOLLOW))
                    .hasMessage(Rules.erased().getMessage());
        }
    }

    private Stats totals() {
        return counter.totals(0).plus(counter.totals(1));
    }

    private void awaitMirrors() {
        barrier.await(Set.of(Copy.FOLLOWER), Duration.ofSeconds(60));
    }
}
