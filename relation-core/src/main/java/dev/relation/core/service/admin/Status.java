package dev.relation.core.service.admin;

import dev.relation.core.lane.LaneId;
import dev.relation.core.read.Route;
import dev.relation.core.store.count.Stats;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The health of the whole service.
 *
 * @param totals absent if they cannot be read
 */
public record Status(List<StoreStatus> stores, List<LaneStatus> lanes, List<Route> routes, Optional<Stats> totals) {
    public record StoreStatus(String name, boolean up) {}

    /** The lag is the age of the last heartbeat that the copy holds. */
    public record LaneStatus(LaneId lane, LaneState state, OptionalLong lagMs) {}

    public enum LaneState {
        STREAMING,
        /** Streaming, but staler than the bound. */
        BEHIND,
        REBUILDING,
        /** The copy is new, or does not say where it stands. */
        UNKNOWN
    }
}
