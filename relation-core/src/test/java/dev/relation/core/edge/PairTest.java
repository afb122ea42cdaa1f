package dev.relation.core.edge;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PairTest {
    @Test
    void theRelationIdIsTheOneThatAnyUuidLibraryComputes() {
        assertThat(new Pair(1, 2).relationId())
                .hasToString("0145e116-a009-3fa1-912f-9c28c9e2ed61")
                .isNotEqualTo(new Pair(2, 1).relationId());
    }
}
