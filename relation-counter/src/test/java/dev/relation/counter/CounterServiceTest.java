package dev.relation.counter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.Pair;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Counts;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.count.Tally;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CounterServiceTest {
    private static final long STAR = 0;

    private final MemoryLedger ledger = new MemoryLedger();
    private final Counter counter = new CounterService(SlotMap.even(1), ledger);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void countsAndTotalsFollowRandomBatches(long seed) {
        var random = new Random(seed);
        List<Long> users = LongStream.range(0, 12).boxed().toList();
        Set<Pair> follows = new HashSet<>();
        for (int batch = 0; batch < 200; batch++) {
            Map<Pair, Integer> changes = new HashMap<>();
            for (int n = random.nextInt(4); n > 0; n--) {
                long from = random.nextInt(12);
                changes.computeIfAbsent(
                        new Pair(from, (from + 1 + random.nextInt(2)) % 12), pair -> follows.contains(pair) ? -1 : 1);
            }
            changes.keySet().stream().filter(pair -> !follows.add(pair)).forEach(follows::remove);

            record(changes);

            assertThat(counter.counts(users))
                    .isEqualTo(users.stream()
                            .map(user -> new Counts(
                                    user,
                                    follows.stream()
                                            .filter(pair -> pair.from() == user)
                                            .count(),
                                    follows.stream()
                                            .filter(pair -> pair.to() == user)
                                            .count()))
                            .toList());
            long active = follows.stream()
                    .flatMap(pair -> Stream.of(pair.from(), pair.to()))
                    .distinct()
                    .count();
            assertThat(counter.totals(0)).isEqualTo(new Stats(active, follows.size()));
        }
    }

    @Test
    void aThousandNewFansAreOneWriteAndAThousandSequenceNumbers() {
        List<Long> sequences = counter.record(Collections.nCopies(1000, new Counter.Transition(STAR, 1)), Set.of());

        assertThat(sequences).isEqualTo(LongStream.rangeClosed(1, 1000).boxed().toList());
        assertThat(ledger.rowsWritten).isOne();
    }

    @Test
    void aChangeThatIsNoFollowTakesANumberAndCountsNothing() {
        assertThat(counter.record(List.of(new Counter.Transition(STAR, 0)), Set.of()))
                .containsExactly(1L);
        assertThat(counter.totals(0)).isEqualTo(Stats.ZERO);
    }

    @Test
    void evenADamagedCountIsNeverNegative() {
        counter.record(List.of(new Counter.Transition(STAR, -1)), Set.of());

        assertThat(counter.counts(List.of(STAR, STAR))).containsExactly(new Counts(STAR, 0, 0), new Counts(STAR, 0, 0));
    }

    @Test
    void aRecountMendsBothCountsAndTheTotalsAndKeepsTheSequence() {
        record(Map.of(new Pair(1, STAR), 1, new Pair(2, STAR), 1));
        ledger.stored.put(STAR, new Tally(STAR, 0, 99, 2, false));
        ledger.following.put(1L, 0L);
        ledger.totals = new Stats(50, 50);

        counter.audits(List.of(0)).forEach(audit -> repair(audit, false));

        assertThat(counter.counts(List.of(STAR, 1L))).containsExactly(new Counts(STAR, 0, 2), new Counts(1, 1, 0));
        assertThat(counter.totals(0)).isEqualTo(new Stats(3, 2));
        assertThat(ledger.stored.get(STAR).sequence()).isEqualTo(2);
    }

    @Test
    void mendingOneUsersCountLeavesTheTotalsRight() {
        record(Map.of(new Pair(1, STAR), 1));
        ledger.stored.put(STAR, new Tally(STAR, 0, 99, 1, false));

        counter.audits(List.of(0)).forEach(audit -> repair(audit, true));

        assertThat(counter.totals(0)).isEqualTo(new Stats(2, 1));
    }

    @Test
    void checkingOneSoundUserReadsNoOtherCount() {
        record(Map.of(new Pair(1, STAR), 1));

        counter.audits(List.of(0)).forEach(audit -> repair(audit, true));

        assertThat(ledger.scans).isZero();
    }

    private void record(Map<Pair, Integer> changes) {
        List<Counter.Transition> transitions = new ArrayList<>();
        Set<Long> actors = new HashSet<>();
        changes.forEach((pair, delta) -> {
            ledger.following.merge(pair.from(), (long) delta, Long::sum);
            ledger.followingRows.merge(pair.from(), (long) delta, Long::sum);
            ledger.followerRows.merge(pair.to(), (long) delta, Long::sum);
            transitions.add(new Counter.Transition(pair.to(), delta));
            actors.add(pair.from());
        });
        counter.record(transitions, actors);
    }

    private static <K> void repair(Audit<K> audit, boolean starOnly) {
        (starOnly ? audit.keysOf(STAR) : audit.keys())
                .forEach(keys -> audit.repair(List.copyOf(audit.differing(keys).keySet())));
    }
}
