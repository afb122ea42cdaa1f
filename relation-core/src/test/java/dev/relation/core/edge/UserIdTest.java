package dev.relation.core.edge;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.refusal.Refusal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserIdTest {
    @ParameterizedTest
    @ValueSource(longs = {0, (1L << 53) + 1, Long.MAX_VALUE})
    void anIdIsReadExactly(long id) {
        assertThat(UserId.parse("id", Long.toString(id))).isEqualTo(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "-0", "+1", "1.0", " 1", "9223372036854775808", "\u0661"})
    void otherTextIsRefusedByTheNameOfItsField(String text) {
        assertRefused(Refusal.INVALID, () -> UserId.parse("other", text)).hasMessageStartingWith("other");
    }
}
