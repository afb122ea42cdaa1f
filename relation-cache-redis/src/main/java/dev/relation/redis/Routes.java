package dev.relation.redis;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import java.util.List;
import java.util.Optional;

/**
 * Where and under which epoch each user is cached, as this instance knows it. An instance that is late to learn of a new
 * epoch or term is safe: it judges freshness by the old position too, and the lane deletes its entries instead of
 * passing them by.
 */
record Routes(SlotMap slots, LaneBoard board, Topology topology) {
    Optional<Route> find(long user) {
        return find(slots.shardOf(user), topology.view().nodeOf(user));
    }

    Route require(long user) {
        return find(user).orElseThrow(() -> RefusedException.unavailable("Redis is not being kept up to date"));
    }

    /** The nodes that may serve anything. */
    List<Node> fedNodes() {
        return topology.view().nodes().stream()
                .filter(node -> slots.shards().stream()
                        .anyMatch(shard -> find(shard, node).isPresent()))
                .toList();
    }

    private Optional<Route> find(int shard, Node node) {
        return board.streaming(LaneId.of(Copy.REDIS, shard))
                .flatMap(position -> topology.isSingle()
                        ? Optional.of(Route.of(node, position.epoch()))
                        : new Roster(position.note()).termOf(node).map(term -> Route.of(node, position.epoch(), term)));
    }
}
