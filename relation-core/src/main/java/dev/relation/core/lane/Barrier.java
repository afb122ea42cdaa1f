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

    private boolean hasPassed(LaneId lane, Token token) {
        return board.streaming(lane)
                .filter(position -> position.mark().covers(token))
                .filter(position -> lane.copy() != Copy.REDIS
                        || (position.relayed().size() == origins.size()
                                && new Progress(position.relayed()).covers(token)))
                .isPresent();
    }
}
