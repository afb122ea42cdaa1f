package dev.relation.core.read.memory;

import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The end of one shard's local lane. Its position lasts as long as the instance does. */
final class MemoryReplica implements Replica {
    private final LaneId lane;
    private final Shelf shelf;
    private volatile @Nullable Position position;

    MemoryReplica(LaneId lane, Shelf shelf) {
        this.lane = lane;
        this.shelf = shelf;
    }

    @Override
    public LaneId lane() {
        return lane;
    }

    @Override
    public Optional<Position> position() {
        return Optional.ofNullable(position);
    }

    @Override
    public synchronized void apply(ChangeBatch batch) {
        if (!Objects.equals(position, batch.from())) {
            throw new FencedException(lane);
        }
        if (batch.from() instanceof Position.Streaming from) {
            batch.inSequence().forEach(change -> shelf.apply(change, from));
        }
        position = batch.to();
    }
}
