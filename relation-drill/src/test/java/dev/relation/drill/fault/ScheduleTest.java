package dev.relation.drill.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    @Test
    void aSeedFixesTheFaults() {
        assertThat(Schedule.of(1, 40, List.of()))
                .hasSize(40)
                .isEqualTo(Schedule.of(1, 40, List.of()))
                .isNotEqualTo(Schedule.of(2, 40, List.of()));
    }

    @Test
    void eighteenFaultsAreEachKindOnce() {
        assertThat(Schedule.of(1, 18, List.of())).extracting(Fault::name).doesNotHaveDuplicates();
    }

    @Test
    void wordsNarrowTheFaults() {
        assertThat(Schedule.of(1, 9, List.of("wipe", "stop")))
                .extracting(Fault::name)
                .containsOnly("wipe-redis", "wipe-neo4j", "stop-server");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Schedule.of(1, 9, List.of("melt")))
                .withMessageContaining("kill-redis");
    }
}
