package dev.relation.core.lane;

import dev.relation.core.consistency.Token;
import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Waits until copies hold all that was acknowledged before the call. */
public final class Barrier {
    private final Lanes lanes;
    private final LaneBoard board;

    public Barrier(Lanes lanes, LaneBoard board) {
        this.lanes = lanes;
        this.board = board;
    }

    /** Refuses if a shard is down, or a lane has not come that far in time. */
    public void await(Set<Copy> copies, Duration patience) {
        await(lane -> copies.contains(lane.copy()), patience);
    }

    public void await(Predicate<LaneId> which, Duration patience) {
        Token token = Token.NONE;
        // A heartbeat is also how this instance hears of one more shard.
        for (int shard = 0; shard < lanes.origins().size(); shard++) {
            token = token.and(lanes.origins().get(shard).beat());
        }
        await(token, which, patience);
    }

    /** Goes by the time of a heartbeat too. Just after a restore, a lane's lost GTIDs can pass for new ones. */
    public void awaitHeartbeat(Copy copy, Duration patience) {
        long now = System.currentTimeMillis();
        await(Set.of(copy), patience);
        List<LaneId> awaited =
                lanes.ids().stream().filter(lane -> lane.copy().equals(copy)).toList();
        Predicate<LaneId> isPast = lane ->
                board.streaming(lane).filter(at -> at.mark().heartbeat() >= now).isPresent();
        if (!board.await(patience, () -> awaited.stream().allMatch(isPast))) {
            throw RefusedException.unavailable("The lanes to " + copy.label() + " are behind");
        }
    }

    /** Waits for just the writes of the token. */
    public void await(Token token, Predicate<LaneId> which, Duration patience) {
        List<LaneId> awaited = lanes.ids().stream().filter(which).toList();
        Supplier<List<LaneId>> behind =
                () -> awaited.stream().filter(lane -> !hasPassed(lane, token)).toList();
        if (!board.await(patience, () -> behind.get().isEmpty())) {
            throw RefusedException.unavailable("These lanes are behind: " + behind.get());
        }
    }

    private boolean hasPassed(LaneId lane, Token token) {
        return board.streaming(lane)
                .filter(position -> position.mark().covers(token))
                .filter(position -> !lane.copy().isCache() || hasRelayed(position, token))
                .isPresent();
    }

    private static boolean hasRelayed(Position.Streaming position, Token token) {
        return token.points().stream()
                .map(point -> position.relayedFrom(point.shard()))
                .allMatch(mark -> mark != null && mark.covers(token));
    }
}
