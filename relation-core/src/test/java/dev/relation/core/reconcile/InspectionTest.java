package dev.relation.core.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.relation.core.paging.Chunks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InspectionTest {
    /** Each key's truth is its version, and so is its copy. */
    private final Map<Long, Long> truth = new TreeMap<>();

    private final Map<Long, Long> copy = new HashMap<>();

    /** Keys whose latest write is still in the lane. */
    private final Set<Long> underWay = new HashSet<>();

    private final List<Integer> repairs = new ArrayList<>();
    private Runnable writer = () -> {};

    @Test
    void aCopyThatIsOnlyBehindIsNotDamaged() {
        write(1);
        writer = times(1, () -> write(1));

        assertThat(inspect(true)).isEqualTo(new Findings("copy", 1, 0, 0, List.of()));
    }

    @Test
    void aKeyThatIsWrittenAllTheTimeIsLetGo() {
        writer = () -> write(1);

        assertThat(inspect(true).differences()).isZero();
    }

    @Test
    void damageAmongLagIsReportedAndLeftAlone() {
        truth.put(2L, 5L);
        writer = () -> write(1);

        assertThat(inspect(false)).isEqualTo(new Findings("copy", 2, 1, 0, List.of("2")));
        assertThat(repairs).isEmpty();
    }

    @Test
    void aWriteThatTheCopyLostIsFoundOnceTheKeyComesToRest() {
        writer = times(2, () -> truth.merge(1L, 1L, Long::sum));

        assertThat(inspect(false).differences()).isOne();
    }

    @Test
    void muchDamageIsMendedInBoundedStepsWithAFewExamples() {
        LongStream.range(0, 12_000).forEach(key -> truth.put(key, 1L));

        Findings findings = inspect(true);

        assertThat(findings.repaired()).isEqualTo(12_000);
        assertThat(findings.examples()).hasSize(10);
        assertThat(repairs).allMatch(size -> size <= 6000);
        assertThat(copy).isEqualTo(truth);
    }

    @Test
    void aRunForOneUserLooksAtNothingElse() {
        truth.putAll(Map.of(1L, 1L, 2L, 1L));

        assertThat(inspect(true, 2L).examples()).containsExactly("2");
        assertThat(copy).containsOnlyKeys(2L);
    }

    private void write(long key) {
        truth.merge(key, 1L, Long::sum);
        underWay.add(key);
    }

    private static Runnable times(int count, Runnable work) {
        var left = new AtomicInteger(count);
        return () -> {
            if (left.getAndDecrement() > 0) {
                work.run();
            }
        };
    }

    private Findings inspect(boolean repair, Long... users) {
        Runnable catchUp = () -> {
            underWay.forEach(key -> copy.put(key, truth.get(key)));
            underWay.clear();
            writer.run();
        };
        return new Inspection<>(new Versions(), catchUp, repair, () -> 0).run(Set.of(users));
    }

    private final class Versions implements Audit<Long> {
        @Override
        public String copy() {
            return "copy";
        }

        @Override
        public Stream<List<Long>> keys() {
            return Lists.partition(List.copyOf(truth.keySet()), Chunks.SIZE).stream();
        }

        @Override
        public Stream<List<Long>> keysOf(long user) {
            return Stream.of(List.of(user));
        }

        @Override
        public Map<Long, Long> differing(List<Long> keys) {
            return Maps.toMap(
                    keys.stream()
                            .filter(key -> !truth.get(key).equals(copy.get(key)))
                            .toList(),
                    truth::get);
        }

        @Override
        public void repair(List<Long> keys) {
            repairs.add(keys.size());
            underWay.addAll(keys);
        }
    }
}
