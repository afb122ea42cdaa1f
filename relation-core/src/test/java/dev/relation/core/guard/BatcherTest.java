package dev.relation.core.guard;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BatcherTest {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final List<List<Integer>> calls = new CopyOnWriteArrayList<>();
    private final CountDownLatch store = new CountDownLatch(1);

    @AutoClose
    private final Batcher<Integer, Integer> batcher = Batcher.ofWrites("doubler", items -> {
        calls.add(items);
        assertThat(Uninterruptibles.awaitUninterruptibly(store, PATIENCE)).isTrue();
        if (items.contains(13)) {
            throw RefusedException.unavailable("unlucky");
        }
        return items.stream().map(item -> 2 * item).toList();
    });

    private CompletableFuture<Integer> first;

    @BeforeEach
    void beginACall() {
        first = batcher.submit(0);
        await().until(() -> calls.size() == 1);
    }

    @Test
    void whatArrivesDuringACallSharesTheNextUnlessItIsWithdrawn() {
        var results = Stream.of(1, 2, 3).map(batcher::submit).toList();
        results.get(1).cancel(false);

        store.countDown();

        assertThat(List.of(
                        first.join(),
                        results.getFirst().join(),
                        results.getLast().join()))
                .containsExactly(0, 2, 6);
        assertThat(calls).containsExactly(List.of(0), List.of(1, 3));
    }

    @Test
    void aFullQueueRefusesAtOnceAndLosesNothingThatItTook() {
        var taken = Collections.nCopies(20_000, 1).stream().map(batcher::submit).toList();

        assertRefused(Refusal.UNAVAILABLE, () -> Futures.await(batcher.submit(1), PATIENCE, "The call"))
                .hasMessageContaining("overloaded");

        store.countDown();
        assertThat(taken.stream().map(CompletableFuture::join)).containsOnly(2);
        assertThat(calls).allMatch(call -> call.size() <= 1000);
        assertThat(batcher.submit(4).join()).isEqualTo(8);
    }

    @Test
    void aFailedCallFailsItsOwnItemsOnly() {
        var results = Stream.of(12, 13).map(batcher::submit).toList();

        store.countDown();

        results.forEach(
                result -> assertRefused(Refusal.UNAVAILABLE, () -> Futures.await(result, PATIENCE, "The call")));
        assertThat(batcher.submit(4).join()).isEqualTo(8);
    }

    @Test
    void readsDoNotQueueBehindACallThatIsSlow() {
        try (var reads = Batcher.<Integer, Integer>ofReads("disk", items -> {
            calls.add(items);
            if (items.contains(1)) {
                Uninterruptibles.awaitUninterruptibly(store);
            }
            return items;
        })) {
            CompletableFuture<Integer> slow = reads.submit(1);
            await().until(() -> calls.contains(List.of(1)));
            CompletableFuture<Integer> quick = reads.submit(2);

            await().until(() -> reads.submit(3).isDone() || quick.isDone());
            assertThat(quick.join()).isEqualTo(2);
            assertThat(slow).isNotDone();
            store.countDown();
        }
    }
}
