package dev.relation.core.shard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LayoutTest {
    @Test
    void eachNewShardTakesAnEqualShareAndNothingElseMoves() {
        Layout layout = Layout.first(List.of("0"));
        for (int shards = 2; shards <= Layout.MAX_SHARDS; shards++) {
            Layout before = layout;
            layout = layout.with("" + shards);
            while (layout.phase() == Layout.Phase.COPYING) {
                layout = Layout.parse(layout.handedOver().encode());
            }
            Layout after = layout.in(Layout.Phase.STEADY);
            int fair = SlotMap.SLOTS / shards;

            assertThat(after.shards())
                    .hasSize(shards)
                    .allSatisfy(shard -> assertThat(after.slotsOf(shard)).isBetween(fair, fair + 1));
            assertThat(LongStream.range(0, 2000))
                    .allMatch(user ->
                            after.shardOf(user) == before.shardOf(user) || after.shardOf(user) == after.newcomer());
            layout = after;
        }
    }

    @Test
    void onlyTheLeavingSlotsPause() {
        Layout paused = Layout.first(List.of("a", "b")).with("c").in(Layout.Phase.PAUSED);
        Layout after = paused.handedOver();

        assertThat(LongStream.range(0, 2000))
                .allMatch(user ->
                        paused.takesWrites(paused.shardOf(user), user) == (after.shardOf(user) == paused.shardOf(user)))
                .anyMatch(paused::isLeaving);
    }
}
