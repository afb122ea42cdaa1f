package dev.relation.core.reconcile;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.shard.Layout;
import java.util.Optional;

/**
 * An optional copy that no other read falls back on, so that nothing waits for it. It has one lane from each shard, and
 * gets each user's changes in order even when their slot moves.
 */
public interface Outlet {
    /** Of the kind {@code LOG} or {@code INDEX}. */
    Copy copy();

    Replica replica(int source);

    /**
     * Brings in all that the source owns in this layout. What is written meanwhile may be missed, since the lane
     * replays it afterwards. Ends with an exception if the thread is interrupted.
     *
     * @throws FencedException if the marker is replaced meanwhile
     */
    void rebuild(int source, Position.Rebuilding marker, Layout layout);

    /** Absent for a copy that cannot be read back. */
    default Optional<Audit<?>> audit() {
        return Optional.empty();
    }
}
