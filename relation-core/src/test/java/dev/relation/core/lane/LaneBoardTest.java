package dev.relation.core.lane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(20)
class LaneBoardTest implements Replica {
    private static final Duration LONG = Duration.ofMinutes(1);
    private static final Position OLD = new Position.Rebuilding(1);
    private static final Position NEW = new Position.Rebuilding(2);

    private final LaneBoard board = new LaneBoard();
    private volatile Position stored = OLD;
    private Runnable afterRead = () -> {};

    @Test
    void whatALanePostsOutranksASlowAnswerFromItsCopy() {
        afterRead = () -> board.post(lane(), NEW);
        board.refresh(this);

        assertThat(board.position(lane())).contains(NEW);
    }

    @Test
    void aPositionIsForcedOnALaneThatMovesMeanwhile() {
        afterRead = () -> {
            stored = new Position.Loading(1);
            afterRead = () -> {};
        };
        board.force(this, NEW);

        assertThat(board.position(lane())).contains(NEW);
    }

    @Test
    void aWaitEndsWhenTheCopyIsFoundToHaveMovedOrElseInTime() {
        assertThat(board.await(Duration.ofMillis(1), () -> false)).isFalse();

        CompletableFuture<Boolean> wait =
                blocked(() -> board.await(LONG, () -> board.position(lane()).isPresent()));
        board.refresh(this);
        assertThat(wait).succeedsWithin(LONG).isEqualTo(true);
    }

    @Test
    void aLaneRestsUntilSomebodyWaitsAndAgainOnceNobodyDoes() {
        for (int round = 0; round < 2; round++) {
            board.forget(lane());
            CompletableFuture<Boolean> rest = blocked(() -> {
                board.rest(LONG);
                board.post(lane(), NEW);
                return true;
            });

            assertThat(board.await(LONG, () -> board.position(lane()).isPresent()))
                    .isTrue();
            assertThat(rest).succeedsWithin(LONG);
        }
    }

    /** Runs the call on another thread, and returns once it waits. */
    private static CompletableFuture<Boolean> blocked(Supplier<Boolean> call) {
        var result = new CompletableFuture<Boolean>();
        Thread thread = Thread.startVirtualThread(() -> result.complete(call.get()));
        await().pollInterval(Duration.ofMillis(5)).until(() -> thread.getState() == Thread.State.TIMED_WAITING);
        return result;
    }

    @Override
    public LaneId lane() {
        return LaneId.mirror(0, 1);
    }

    @Override
    public Optional<Position> position() {
        Position found = stored;
        afterRead.run();
        return Optional.of(found);
    }

    @Override
    public void apply(ChangeBatch batch) {
        if (!stored.equals(batch.from())) {
            throw new FencedException(lane());
        }
        stored = batch.to();
    }
}
