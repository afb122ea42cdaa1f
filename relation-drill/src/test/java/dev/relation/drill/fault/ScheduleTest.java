package dev.relation.drill.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.relation.stack.StackOptions;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.RedisShape;
import dev.relation.stack.plan.Shape;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Schedule PLAIN = new Schedule(Shape.DEFAULT, false);

    @Test
    void aSeedFixesTheFaults() {
        assertThat(PLAIN.deal(1, 40, List.of()))
                .hasSize(40)
                .isEqualTo(PLAIN.deal(1, 40, List.of()))
                .isNotEqualTo(PLAIN.deal(2, 40, List.of()));
    }

    @Test
    void eighteenFaultsAreEachKindOnce() {
        assertThat(PLAIN.deal(1, 18, List.of())).extracting(Fault::name).doesNotHaveDuplicates();
    }

    @Test
    void aLargerShapeAddsItsOwnFaults() {
        var schedule = new Schedule(new Shape(2, 2, RedisShape.SENTINEL, true, true, Set.of()), true);

        assertThat(schedule.deal(1, schedule.kinds(), List.of()))
                .extracting(Fault::name)
                .doesNotHaveDuplicates()
                .contains("stop-server-1", "kill-redis-primary", "promote-mysql-0", "freeze-mysql-2");
        assertThat(schedule.deal(1, 40, List.of("freeze-server")))
                .as("an instance sleeps through its lease")
                .allMatch(fault -> fault.hold().toMillis() > 3000);
    }

    @Test
    void kafkaAndSearchAddTheirOwnFaults() {
        var schedule =
                new Schedule(StackOptions.defaults().withExtras(Extra.values()).shapeFrom(Shape.DEFAULT), false);

        assertThat(schedule.kinds()).isEqualTo(PLAIN.kinds() + 6);
        assertThat(schedule.deal(1, 6, List.of("kafka", "search", "commands")))
                .extracting(Fault::name)
                .containsOnly(
                        "kill-kafka", "freeze-kafka", "rewind-commands", "kill-search", "freeze-search", "wipe-search");
    }

    @Test
    void wordsNarrowTheFaults() {
        assertThat(PLAIN.deal(1, 9, List.of("wipe", "stop")))
                .extracting(Fault::name)
                .containsOnly("wipe-redis", "wipe-neo4j", "stop-server");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PLAIN.deal(1, 9, List.of("melt")))
                .withMessageContaining("kill-redis");
    }
}
