package dev.relation.core.lane;

import dev.relation.core.consistency.Token;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Slows bulk writers to the pace of the lanes, so that reads stay fresh during an import or a burst of commands. */
public final class Backpressure {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** A lane whose heartbeat is older than this is down, and is not waited for. */
    private static final Duration STALL = Duration.ofSeconds(10);

    private final Lanes lanes;
    private final LaneBoard board;
    private final AtomicReference<Token> latest = new AtomicReference<>(Token.NONE);

    public Backpressure(Lanes lanes, LaneBoard board) {
        this.lanes = lanes;
        this.board = board;
    }

    /** Waits a little for the writes before these, so one round is in the lanes while the next is written, and no more. */
    public void keepUpWith(Token written) {
        Token before = latest.getAndSet(written);
        List<LaneId> all =
                lanes.ids().stream().filter(lane -> !lane.copy().isOutlet()).toList();
        board.await(PATIENCE, () -> {
            long stalled = System.currentTimeMillis() - STALL.toMillis();
            return all.stream()
                    .flatMap(lane -> board.streaming(lane).stream())
                    .map(Position.Streaming::mark)
                    .allMatch(mark -> mark.heartbeat() < stalled || mark.covers(before));
        });
    }
}
