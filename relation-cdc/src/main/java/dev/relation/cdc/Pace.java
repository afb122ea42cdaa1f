package dev.relation.cdc;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Spaces out a lane's batches. A batch of one change costs a copy almost as much as one of fifty, so a lane waits about
 * as long as a few take to gather. It does not wait if it was idle or is behind, and little if somebody waits for a
 * lane, unless it feeds an outlet, which is hardly ever the one that they wait for.
 */
final class Pace {
    /** How many batches may follow one another at once after a quiet time. */
    private static final int BURST = 3;

    private static final int WORTHWHILE_CHANGES = 12;

    /** A lane with a batch of this many changes is behind. */
    private static final int LARGE = 500;

    private static final long LONGEST = Duration.ofMillis(200).toNanos();
    private static final long HURRIED = Duration.ofMillis(5).toNanos();

    private final LaneBoard board;
    private final long shortest;
    private final long hurried;
    private long lastStart = System.nanoTime();
    private long due = lastStart - BURST * LONGEST;

    Pace(Copy copy, LaneBoard board) {
        this.board = board;
        hurried = copy.isOutlet() ? LONGEST : HURRIED;
        shortest = switch (copy.kind()) {
            case INDEX -> LONGEST;
            case GRAPH, LOG -> Duration.ofMillis(40).toNanos();
            case MIRROR, CACHE -> Duration.ofMillis(20).toNanos();
        };
    }

    /** {@code start} is when the batch began, by {@link System#nanoTime}. */
    void afterBatch(long start, int changes) throws InterruptedException {
        long next = start + gapAfter(start, changes);
        TimeUnit.NANOSECONDS.sleep(Math.min(next, start + hurried) - System.nanoTime());
        board.rest(Duration.ofNanos(next - System.nanoTime()));
    }

    /** Notes a batch, and gives the nanoseconds from its start until the next is due. */
    long gapAfter(long start, int changes) {
        long gathering = (start - lastStart) * WORTHWHILE_CHANGES / Math.max(1, changes);
        long period = Math.clamp(gathering, shortest, LONGEST);
        lastStart = start;
        due = Math.min(Math.max(due, start - BURST * period), start) + period;
        return changes < LARGE ? Math.max(0, due - start) : 0;
    }
}
