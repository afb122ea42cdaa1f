package dev.relation.core.lane;

import dev.relation.core.consistency.Progress;
import dev.relation.core.consistency.Token;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Waits until copies hold all that was acknowledged before the call. */
public final class Barrier {
    private static final Duration PACE = Duration.ofSeconds(2);
    private static final Duration STALL = Duration.ofSeconds(10);

    private final List<Origin> origins;
    private final List<LaneId> lanes;
    private final LaneBoard board;

    public Barrier(List<Origin> origins, List<LaneId> lanes, LaneBoard board) {
        this.origins = origins;
        this.lanes = lanes;
        this.board = board;
    }

    /** Refuses if a shard is down, or a lane has not come that far in time. */
    public void await(Set<Copy> copies, Duration patience) {
        Token token = origins.stream().map(Origin::beat).reduce(Token.NONE, Token::and);
        Supplier<List<LaneId>> behind = () -> lanes.stream()
                .filter(lane -> copies.contains(lane.copy()) && !hasPassed(lane, token))
                .toList();
        if (!board.await(patience, () -> behind.get().isEmpty())) {
            throw RefusedException.unavailable("These lanes are behind: " + behind.get());
        }
    }

    /** Waits a little for the lanes that are moving to pass the token, which slows a writer to their pace. */
    public void pace(Token token) {
        board.await(PACE, () -> {
            long stalled = System.currentTimeMillis() - STALL.toMillis();
            return lanes.stream()
                    .flatMap(lane -> board.streaming(lane).stream())
                    .allMatch(position -> position.mark().heartbeat() < stalled
                            || position.mark().covers(token));
        });
    }

    private boolean hasPassed(LaneId lane, Token token) {
        return board.streaming(lane)
                .filter(position -> position.mark().covers(token))
                .filter(position -> !lane.copy().isCache()
                        || (position.relayed().size() == origins.size()
                                && new Progress(position.relayed()).covers(token)))
                .isPresent();
    }
}
