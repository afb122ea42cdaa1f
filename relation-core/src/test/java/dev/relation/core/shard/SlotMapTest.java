package dev.relation.core.shard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlotMapTest {
    /** If this fails, stored data is looked for on the wrong shard. */
    @ParameterizedTest
    @CsvSource({"0, 2812", "1, 3396", "2, 756", "1000001, 2415", "9007199254740993, 3334", "9223372036854775807, 1215"})
    void aUsersSlotNeverChanges(long user, int slot) {
        assertThat(SlotMap.slotOf(user)).isEqualTo(slot);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 4096, 1L << 32})
    void idsInEqualStepsSpreadEvenly(long step) {
        SlotMap slots = SlotMap.even(3);
        int[] users = new int[3];

        LongStream.range(0, 30_000).forEach(n -> users[slots.shardOf(n * step)]++);

        assertThat(Arrays.stream(users)).allSatisfy(count -> assertThat(count).isBetween(9500, 10_500));
    }
}
