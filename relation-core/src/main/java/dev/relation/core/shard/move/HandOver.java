package dev.relation.core.shard.move;

import com.google.common.base.Stopwatch;
import dev.relation.core.consistency.Token;
import dev.relation.core.lane.Barrier;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The moment at which the leaving slots change hands. Whatever goes wrong, they stay where they were. */
record HandOver(SlotMap slots, MoveStore store, Lanes lanes, Barrier barrier) {
    /** For each of the two phases. With the statements around it, that keeps a pause under a second. */
    private static final Duration PATIENCE = Duration.ofMillis(600);

    private static final Logger log = LoggerFactory.getLogger(HandOver.class);

    void run(Layout copying) {
        int source = copying.source();
        int newcomer = copying.newcomer();
        Layout holding = copying.in(Layout.Phase.HOLDING);
        Layout paused = holding.in(Layout.Phase.PAUSED);
        try {
            // Each change to a leaving user's followers is then in the source's table, or still to come for the
            // newcomer.
            var hold = Stopwatch.createStarted();
            advance(copying, holding);
            barrier.await(lane -> lane.copy().equals(Copy.FOLLOWER) && lane.target() == source, PATIENCE);
            catchUp(holding, hold);

            var pause = Stopwatch.createStarted();
            store.replace(holding, paused);
            // Its lane can then work while the last rows are copied.
            Token last = beat(source);
            catchUp(paused, pause);
            store.bequeath(paused, last);
            // Neo4j has no versions, so it must have the source's last change to a pair before the newcomer's first.
            awaitGraph(source, last, pause);
            Token first = beat(newcomer);
            awaitGraph(newcomer, first, pause);
            store.requireOfCopies(last.and(first));
            advance(paused, paused.handedOver());
            log.info("Slots went from mysql-{} to mysql-{}. Their writes paused for {}.", source, newcomer, pause);
        } finally {
            callOff();
        }
    }

    /** Ends the hand-over that is under way, if any. */
    void callOff() {
        Layout layout = slots.layout();
        if (layout.isHandingOver()) {
            advance(layout, layout.in(Layout.Phase.COPYING));
        }
    }

    private void catchUp(Layout layout, Stopwatch phase) {
        while (store.catchUp(layout)) {
            if (phase.elapsed().compareTo(PATIENCE) > 0) {
                throw RefusedException.unavailable("Too many rows changed to hand over at once");
            }
        }
    }

    private Token beat(int shard) {
        return lanes.origins().get(shard).beat();
    }

    private void awaitGraph(int shard, Token token, Stopwatch phase) {
        barrier.await(token, LaneId.of(Copy.NEO4J, shard)::equals, PATIENCE.minus(phase.elapsed()));
    }

    private void advance(Layout from, Layout to) {
        store.replace(from, to);
        store.publish(List.of(from.newcomer()));
    }
}
