package dev.relation.core.guard;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.core.refusal.Refusal;
import dev.relation.core.write.rule.Rules;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class GuardTest {
    private final Guard guard = new Guard("store", 1, Duration.ZERO);
    private final AtomicInteger calls = new AtomicInteger();

    @Test
    void aFailingStoreIsLeftAloneAndThenTriedAgain() {
        for (int i = 0; i < 50; i++) {
            assertRefused(Refusal.UNAVAILABLE, () -> guard.call(() -> fail(new IllegalStateException("down"))));
        }

        assertThat(calls).hasValueBetween(4, 25);
        assertThat(guard.isOpen()).isTrue();
        assertThat(guard.count(Guard.Failure.FAILED)).isEqualTo(calls.get());
        assertThat(guard.count(Guard.Failure.BREAKER_OPEN)).isEqualTo(50 - calls.get());
        await().ignoreExceptions().until(() -> guard.call(() -> true));
        assertThat(guard.isOpen()).isFalse();
    }

    @Test
    void aRefusalPassesAndIsNoFailure() {
        for (int i = 0; i < 50; i++) {
            assertRefused(Refusal.BLOCKED, () -> guard.call(() -> fail(Rules.blocked())));
        }

        assertThat(calls).hasValue(50);
    }

    @Test
    void aCallPastTheLimitIsShedWhileASiblingHasRoom() {
        Guard sibling = guard.sibling(1, Duration.ZERO);

        assertRefused(Refusal.UNAVAILABLE, () -> guard.call(() -> guard.call(() -> true)))
                .hasMessageContaining("overloaded");
        assertThat(sibling.count(Guard.Failure.OVERLOADED)).isOne();
        assertThat(guard.call(() -> sibling.call(() -> true))).isTrue();
    }

    private boolean fail(RuntimeException failure) {
        calls.incrementAndGet();
        throw failure;
    }
}
