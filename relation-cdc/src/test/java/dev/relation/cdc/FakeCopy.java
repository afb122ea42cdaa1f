package dev.relation.cdc;

import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Compares and sets its position, and keeps the batches that it took. */
final class FakeCopy implements Replica {
    final List<ChangeBatch> batches = new ArrayList<>();
    Position position;
    Runnable onCall = () -> {};
    private final LaneId lane;

    FakeCopy(LaneId lane) {
        this.lane = lane;
    }

    Position.Streaming streaming() {
        return (Position.Streaming) position;
    }

    List<Integer> sizes() {
        return batches.stream().map(batch -> batch.changes().size()).toList();
    }

    void fail() {
        onCall = () -> {
            throw RefusedException.unavailable("down");
        };
    }

    @Override
    public LaneId lane() {
        return lane;
    }

    @Override
    public Optional<Position> position() {
        onCall.run();
        return Optional.ofNullable(position);
    }

    @Override
    public void apply(ChangeBatch batch) {
        onCall.run();
        if (!Objects.equals(position, batch.from())) {
            throw new FencedException(lane);
        }
        batches.add(batch);
        position = batch.to();
    }
}
