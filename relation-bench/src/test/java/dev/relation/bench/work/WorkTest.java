package dev.relation.bench.work;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.bench.request.Plain;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkTest {
    @Test
    void aWarmUpGoesOnWhileTheRateClimbs() {
        assertThat(Rig.isLevel(List.of(100.0, 100.0))).isFalse();
        assertThat(Rig.isLevel(List.of(100.0, 120.0, 119.0))).isFalse();
        assertThat(Rig.isLevel(List.of(100.0, 120.0, 119.0, 122.0))).isTrue();
    }

    @Test
    void everyRpcIsTimed() {
        assertThat(Endpoints.steps().stream().filter(step -> !step.isRest()).map(Endpoints.Step::name))
                .hasSameElementsAs(Plain.RPCS.keySet());
    }
}
