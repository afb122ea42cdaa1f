package dev.relation.cdc;

import dev.relation.core.consistency.Mark;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Rebuilder;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import java.time.Duration;

/**
 * What the lane of a shard that gives slots away owes to the lane of their heir. An outlet's heir waits for the giver, which
 * keeps each user's changes in order with no move waiting for that outlet. And a giver's rebuild takes the heir with it.
 */
record Succession(SlotMap slots, Lanes lanes, LaneBoard board, Rebuilder rebuilder) {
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
    void rebuild(Replica replica, Position.Rebuilding marker) {
        LaneId lane = replica.lane();
        // Beforehand too, or a dead heir would have the whole copy written out again at every try.
        restartOutletHeirs(lane);
        rebuilder.rebuild(replica, marker);
        restartOutletHeirs(lane);
        restartMirrorHeir(lane);
    }

    private void restartMirrorHeir(LaneId lane) {
        if (lane.copy().equals(Copy.FOLLOWER)) {
            Layout layout = slots.settle();
            int newcomer = layout.newcomer();
            if (layout.isMoving()
                    && lane.source() != newcomer
                    && layout.owners().contains(newcomer)) {
                restart(LaneId.mirror(newcomer, lane.target()));
            }
        }
    }

    private void restartOutletHeirs(LaneId lane) {
        if (lane.copy().isOutlet() && slots.settle().hasGrown()) {
            lanes.origins().stream()
                    .skip(lane.source() + 1L)
                    .filter(heir ->
                            heir.inheritance().stream().anyMatch(handOver -> handOver.source() == lane.source()))
                    .forEach(heir -> restart(LaneId.of(lane.copy(), heir.shard())));
        }
    }

    private void restart(LaneId lane) {
        board.rebuild(lanes.replica(lane));
    }

    private boolean hasPassed(LaneId giver, Mark handOver) {
        return board.streaming(giver)
                .map(Position.Streaming::mark)
                .filter(at -> at.gtids().containsAll(handOver.gtids())
                        || at.heartbeat() > handOver.heartbeat() + LOST.toMillis())
                .isPresent();
    }
}
