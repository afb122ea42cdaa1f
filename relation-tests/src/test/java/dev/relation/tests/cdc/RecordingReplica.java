package dev.relation.tests.cdc;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** A copy that keeps every batch, and that a test can freeze, kill or restore. */
final class RecordingReplica implements Replica {
    private final LaneId lane;
    private final List<ChangeBatch> batches = new ArrayList<>();
    private Position position;
    private int rebuilds;
    private volatile CountDownLatch thawed = new CountDownLatch(0);

    volatile boolean dead;

    /** Runs once a batch has taken effect, and may throw as a lost answer does. */
    volatile Consumer<ChangeBatch> afterApply = _ -> {};

    RecordingReplica(LaneId lane) {
        this.lane = lane;
    }

    @Override
    public LaneId lane() {
        return lane;
    }

    @Override
    public Optional<Position> position() {
        answer();
        synchronized (this) {
            return Optional.ofNullable(position);
        }
    }

    @Override
    public void apply(ChangeBatch batch) {
        answer();
        synchronized (this) {
            if (!Objects.equals(batch.from(), position)) {
                throw new FencedException(lane);
            }
            position = Position.parse(batch.to().encode());
            batches.add(batch);
        }
        afterApply.accept(batch);
    }

    private void answer() {
        Uninterruptibles.awaitUninterruptibly(thawed);
        if (dead) {
            throw new IllegalStateException("The store is dead");
        }
    }

    void freeze() {
        thawed = new CountDownLatch(1);
    }

    void thaw() {
        thawed.countDown();
    }

    /** Sets the position from outside, and forgets the batches so far. */
    synchronized void reset(Position to) {
        position = to;
        batches.clear();
    }

    synchronized void rebuild(Position.Rebuilding marker) {
        if (!marker.equals(position)) {
            throw new FencedException(lane);
        }
        rebuilds++;
    }

    synchronized int rebuilds() {
        return rebuilds;
    }

    /** Null unless it is streaming. */
    synchronized Position.Streaming streaming() {
        return position instanceof Position.Streaming streaming ? streaming : null;
    }

    synchronized List<ChangeBatch> batches() {
        return List.copyOf(batches);
    }

    List<EdgeChange> changes() {
        return batches().stream().flatMap(batch -> batch.changes().stream()).toList();
    }

    List<Long> sequences() {
        return changes().stream().map(EdgeChange::sequence).toList();
    }
}
