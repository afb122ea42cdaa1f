package dev.relation.core.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A thread that an {@link Error} ended would leave a shard without its writer, or a copy without its lane. */
class ErrorsTest {
    @Test
    void aChoreGoesOnAfterAnError() {
        var rounds = new AtomicInteger();
        try (var _ = new Chore("failing", Duration.ofMillis(1), () -> {
            rounds.incrementAndGet();
            throw new StackOverflowError();
        })) {
            await().until(() -> rounds.get() > 1);
        }
    }

    @Test
    void aBatcherPassesAnErrorToItsCallersAndGoesOn() {
        try (var batcher = Batcher.<Integer, Integer>ofWrites("failing", items -> {
            if (items.contains(0)) {
                throw new StackOverflowError();
            }
            return items;
        })) {
            assertThat(batcher.submit(0))
                    .failsWithin(Duration.ofSeconds(10))
                    .withThrowableThat()
                    .withCauseInstanceOf(StackOverflowError.class);
            assertThat(batcher.submit(1)).succeedsWithin(Duration.ofSeconds(10)).isEqualTo(1);
        }
    }
}
