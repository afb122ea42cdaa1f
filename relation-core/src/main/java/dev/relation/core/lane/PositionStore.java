package dev.relation.core.lane;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the positions of a copy that cannot keep its own. */
public interface PositionStore {
    Optional<Position> load(LaneId lane);

    /**
     * Compares and sets.
     *
     * @throws FencedException if the stored position is not {@code from}
     */
    void move(LaneId lane, @Nullable Position from, Position to);
}
