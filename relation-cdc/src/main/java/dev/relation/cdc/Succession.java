package dev.relation.cdc;

import dev.relation.core.consistency.Mark;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import java.time.Duration;

/**
 * Keeps each user's changes in order for an outlet when their slot moves, with no move waiting for that outlet: the lane
 * of the shard that inherits a slot waits for the lane of the shard that gave it.
 */
record Succession(SlotMap slots, Lanes lanes, LaneBoard board) {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** A lane that is this far past a hand-over and lacks its transaction never gets it: a failover has lost it. */
    private static final Duration LOST = Duration.ofMinutes(1);

    /** Call it after reading what is to be applied, so that it knows of every hand-over before that. */
    void awaitTurn(LaneId lane) {
        if (lane.copy().isOutlet()) {
            for (Mark handOver : lanes.origins().get(lane.source()).inheritance()) {
                LaneId giver = LaneId.of(lane.copy(), handOver.source());
                if (!board.await(PATIENCE, () -> hasPassed(giver, handOver))) {
                    throw RefusedException.unavailable(
                            giver + " has yet to bring the changes of slots that have moved");
                }
            }
        }
    }

    /** A rebuild passes over changes to slots that the shard has since given away, so their heirs must start anew too. */
    void rebuildHeirs(LaneId lane) {
        if (lane.copy().isOutlet() && slots.settle().hasGrown()) {
            lanes.origins().stream()
                    .skip(lane.source() + 1L)
                    .filter(heir ->
                            heir.inheritance().stream().anyMatch(handOver -> handOver.source() == lane.source()))
                    .forEach(heir -> board.force(
                            lanes.replica(LaneId.of(lane.copy(), heir.shard())), Position.Rebuilding.anew()));
        }
    }

    private boolean hasPassed(LaneId giver, Mark handOver) {
        return board.streaming(giver)
                .map(Position.Streaming::mark)
                .filter(at -> at.gtids().containsAll(handOver.gtids())
                        || at.heartbeat() > handOver.heartbeat() + LOST.toMillis())
                .isPresent();
    }
}
