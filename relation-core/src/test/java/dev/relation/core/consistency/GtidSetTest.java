package dev.relation.core.consistency;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class GtidSetTest {
    private static final UUID A = new UUID(0xabc, 1);
    private static final UUID B = new UUID(0xabc, 2);

    @Provide
    Arbitrary<Set<Long>> numbers() {
        return Arbitraries.longs().between(1, 8).set();
    }

    @Property(seed = "1")
    void itBehavesAsASetOfNumbers(@ForAll("numbers") Set<Long> some, @ForAll("numbers") Set<Long> others) {
        GtidSet set = GtidSet.parse(text(some));

        assertThat(set.containsAll(GtidSet.parse(text(others)))).isEqualTo(some.containsAll(others));
        assertThat(LongStream.rangeClosed(0, 9).filter(number -> set.contains(new Gtid(0, A, number))))
                .containsExactlyInAnyOrderElementsOf(some);
    }

    /** Copies compare positions as text. */
    @Property(seed = "2")
    void equalSetsHaveTheSameText(@ForAll("numbers") Set<Long> numbers) {
        GtidSet set = GtidSet.parse(text(numbers));
        GtidSet doubled = GtidSet.parse(set + "," + text(numbers));

        assertThat(doubled).isEqualTo(set).hasToString(set.toString());
    }

    @Test
    void itReadsWhatMySqlPrints() {
        GtidSet set = GtidSet.parse(B + ":1-3:4:7,\n00000000-0000-0ABC-0000-000000000001:5");

        assertThat(set).hasToString(A + ":5-5," + B + ":1-4:7-7");
    }

    @Test
    void aTagHasNumbersOfItsOwn() {
        GtidSet set = GtidSet.parse(A + ":1-2:load:1-9");

        assertThat(set.contains(new Gtid(0, A, 3))).isFalse();
        assertThat(set.containsAll(GtidSet.parse(A + ":load:3"))).isTrue();
        assertThat(GtidSet.parse(set.toString())).isEqualTo(set);
    }

    private static String text(Set<Long> numbers) {
        return numbers.stream().map(number -> A + ":" + number).collect(joining(","));
    }
}
