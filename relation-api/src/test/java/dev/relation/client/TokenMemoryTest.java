package dev.relation.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TokenMemoryTest {
    private final TokenMemory memory = new TokenMemory();

    @Test
    void aWriteReplacesOnlyTheTokensThatItCarried() {
        memory.replace(List.of(1L, 2L), Set.of(), "first");
        memory.replace(List.of(1L, 3L), Set.of("first"), "left");
        memory.replace(List.of(1L, 4L), Set.of("first"), "right");

        assertThat(memory.of(List.of(1L))).containsExactlyInAnyOrder("left", "right");
        assertThat(memory.of(List.of(2L))).containsExactly("first");
        assertThat(memory.of(List.of(5L))).isEmpty();

        memory.replace(List.of(1L), Set.of("left", "right"), "both");
        assertThat(memory.of(List.of(1L))).containsExactly("both");
    }

    @Test
    void itForgetsTheOldestPastItsBound() {
        List<Long> users =
                LongStream.range(0, 2L * TokenMemory.MAX_TOKENS).boxed().toList();
        users.forEach(user -> memory.replace(List.of(user), Set.of(), "token " + user));

        assertThat(memory.of(users))
                .hasSizeLessThanOrEqualTo(TokenMemory.MAX_TOKENS)
                .contains("token " + (users.size() - 1));
    }
}
