package dev.relation.cdc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.cdc.binlog.Transaction;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class RingTest {
    /** With its overhead, a transaction of this many changes is a quarter of the ring. */
    private static final int QUARTER = Ring.CAPACITY / 4 - 4;

    private final FakeShard shard = new FakeShard(0);
    private final Mark start = shard.mark();
    private final Ring ring = new Ring(start);

    @Test
    void aReadTakesWholeTransactionsUpToItsLimitAndAtLeastOne() throws InterruptedException {
        List<Transaction> added = Stream.of(5, 2, 1, 1).map(this::add).toList();

        assertThat(read(0, 3)).contains(added.subList(0, 1));
        assertThat(read(1, 3)).contains(added.subList(1, 3));
        assertThat(read(4, 3)).contains(List.of());
    }

    @Test
    void aCopyIsPlacedAfterTheLastTransactionThatItHolds() {
        List<Transaction> added = Stream.of(1, 1, 1, 1, 1).map(this::add).toList();

        assertThat(ring.find(start.gtids())).contains(0L);
        for (int i = 0; i < added.size(); i++) {
            assertThat(ring.find(GtidSet.parse(added.get(i).gtids()))).contains(i + 1L);
        }
        assertThat(ring.find(GtidSet.EMPTY)).isEmpty();
    }

    @Test
    void aTransactionThatConcernsNoLaneCountsAsReadAndTakesNoPlace() throws InterruptedException {
        add(0);

        assertThat(ring.hasReached(shard.mark().gtids())).isTrue();
        assertThat(read(0, 1)).contains(List.of());
    }

    @Test
    void aReaderThatIsAWholeRingBehindFallsOff() throws InterruptedException {
        Transaction first = add(QUARTER);
        for (int number = 0; number < 3; number++) {
            assertThat(read(number, 1)).isPresent();
            add(QUARTER);
        }
        assertThat(read(0, 1)).contains(List.of(first));

        add(1);
        assertThat(read(0, 1)).isEmpty();
        assertThat(ring.find(start.gtids())).isEmpty();
        assertThat(ring.find(GtidSet.parse(first.gtids()))).contains(1L);
    }

    @Test
    void theEngineWaitsWhileItIsOverHalfARingAheadOfTheFastestReader() throws InterruptedException {
        Stream.of(QUARTER, QUARTER, 1).forEach(this::add);
        Thread engine = Thread.startVirtualThread(() -> add(1));
        await().pollDelay(Duration.ZERO).until(() -> engine.getState() == Thread.State.WAITING);

        assertThat(read(0, 1)).isPresent();
        assertThat(engine.join(Duration.ofSeconds(10))).isTrue();
        assertThat(read(3, 1).orElseThrow()).hasSize(1);
    }

    @Test
    void aReaderThatWaitsIsWokenByATransactionAndByTheEnd() {
        CompletableFuture<Optional<List<Transaction>>> first = waitingAt(0);
        Transaction added = add(1);
        assertThat(first.join()).contains(List.of(added));

        CompletableFuture<Optional<List<Transaction>>> second = waitingAt(1);
        ring.close();
        assertThat(second.join()).isEmpty();
        assertThat(ring.find(start.gtids())).isEmpty();
    }

    private CompletableFuture<Optional<List<Transaction>>> waitingAt(long number) {
        var result = new CompletableFuture<Optional<List<Transaction>>>();
        Thread reader = Thread.startVirtualThread(() -> {
            try {
                result.complete(ring.read(number, 1, Duration.ofMinutes(1)));
            } catch (InterruptedException e) {
                result.completeExceptionally(e);
            }
        });
        await().pollInterval(Duration.ofMillis(5)).until(() -> reader.getState() == Thread.State.TIMED_WAITING);
        return result.orTimeout(10, TimeUnit.SECONDS);
    }

    @CanIgnoreReturnValue
    private Transaction add(int changes) {
        Transaction transaction = shard.write(Side.OUT, changes);
        ring.add(transaction);
        return transaction;
    }

    private Optional<List<Transaction>> read(long number, int limit) throws InterruptedException {
        return ring.read(number, limit, Duration.ZERO);
    }
}
