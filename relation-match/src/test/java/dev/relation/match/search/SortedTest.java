package dev.relation.match.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;

class SortedTest {
    @Test
    void listsOfAnyLengthsAreIntersectedAndSubtracted() {
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int[] range = list(random);
            int[] list = list(random);
            int from = random.nextInt(1 + range.length / 2);
            IntPredicate listed = value -> Arrays.binarySearch(list, value) >= 0;
            int[] shared = Arrays.stream(range).skip(from).filter(listed).toArray();
            int[] out = new int[range.length];

            assertThat(Sorted.intersect(range, from, range.length, list, null)).isEqualTo(shared.length);
            assertThat(Arrays.copyOf(out, Sorted.intersect(range, from, range.length, list, out)))
                    .isEqualTo(shared);
            assertThat(Arrays.copyOf(out, Sorted.subtract(range, from, range.length, list, out)))
                    .isEqualTo(Arrays.stream(range)
                            .skip(from)
                            .filter(listed.negate())
                            .toArray());
        }
    }

    private static int[] list(Random random) {
        return random.ints(1 << random.nextInt(11), 0, 1000).distinct().sorted().toArray();
    }
}
