package dev.relation.cdc;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Replica;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Keeps the board true for one lane, whichever instance runs it, by asking the copy where it stands. */
record Watch(Origin origin, Replica replica, LaneBoard board, Duration heartbeatPeriod) {
    private static final Duration PERIOD = Duration.ofMillis(250);
    private static final Duration HURRIED_PERIOD = Duration.ofMillis(20);

    /** Asks more often about another instance's lane while somebody here waits for a lane. */
    void step() {
        boolean mayHurry = false;
        try {
            if (!isMovingHere()) {
                refresh();
            }
            mayHurry = !origin.holdsLease() && !replica.lane().copy().isOutlet();
        } finally {
            long start = System.nanoTime();
            LockSupport.parkNanos((mayHurry ? HURRIED_PERIOD : PERIOD).toNanos());
            board.rest(PERIOD.minusNanos(System.nanoTime() - start));
        }
    }

    /** Such a lane posts its own position, and is fenced within a heartbeat if that is wrong. */
    private boolean isMovingHere() {
        long recent = System.currentTimeMillis() - heartbeatPeriod.plus(PERIOD).toMillis();
        return origin.holdsLease()
                && board.streaming(replica.lane())
                        .filter(at -> at.mark().heartbeat() > recent)
                        .isPresent();
    }

    private void refresh() {
        try {
            board.refresh(replica);
        } catch (RuntimeException e) {
            // These may come back wiped or restored, and are read. A position that MySQL keeps cannot go back.
            Copy.Kind kind = replica.lane().copy().kind();
            if (kind == Copy.Kind.GRAPH || kind == Copy.Kind.INDEX) {
                board.forget(replica.lane());
            }
            throw e;
        }
    }
}
