package dev.relation.core.service.admin;

import dev.relation.core.access.Policy;
import dev.relation.core.consistency.Token;
import dev.relation.core.guard.Futures;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Position;
import dev.relation.core.read.Freshness;
import dev.relation.core.read.Route;
import dev.relation.core.read.Router;
import dev.relation.core.read.StatsReader;
import dev.relation.core.service.Call;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.Source;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Reports on stores and lanes. */
public final class Monitor {
    /** Asks whether a store is up, and takes a few seconds at most. */
    public record Probe(String store, BooleanSupplier isUp) {}

    private final List<Probe> copies;
    private final Lanes lanes;
    private final LaneBoard board;
    private final Freshness freshness;
    private final StatsReader stats;
    private final Router router;

    public Monitor(
            List<Probe> copies, Lanes lanes, LaneBoard board, Freshness freshness, StatsReader stats, Router router) {
        this.copies = copies;
        this.lanes = lanes;
        this.board = board;
        this.freshness = freshness;
        this.stats = stats;
        this.router = router;
    }

    public Status status(Call call) {
        Policy.requireAdmin(call.caller());
        var totals =
                Futures.start(() -> Optional.of(stats.read(Token.NONE).value())).exceptionally(_ -> Optional.empty());
        var shards = lanes.origins().stream().map(origin -> new Probe(Layout.nameOf(origin.shard()), origin::isUp));
        var probes = Stream.concat(shards, copies.stream())
                .map(probe -> Futures.start(
                        () -> new Status.StoreStatus(probe.store(), probe.isUp().getAsBoolean())))
                .toList();
        var stores = probes.stream().map(CompletableFuture::join).toList();
        return new Status(stores, lanes(), routes(stores), totals.join());
    }

    public List<Status.LaneStatus> lanes() {
        return lanes.ids().stream().map(this::status).toList();
    }

    private List<Route> routes(List<Status.StoreStatus> stores) {
        return router.routes((store, shard) -> stores.contains(
                new Status.StoreStatus(store == Source.MYSQL ? Layout.nameOf(shard) : store.label(), true)));
    }

    private Status.LaneStatus status(LaneId lane) {
        return switch (board.position(lane).orElse(null)) {
            case null -> new Status.LaneStatus(lane, Status.LaneState.UNKNOWN, OptionalLong.empty());
            case Position.Rebuilding _, Position.Loading _ ->
                new Status.LaneStatus(lane, Status.LaneState.REBUILDING, OptionalLong.empty());
            case Position.Streaming streaming -> {
                long lag = Math.max(
                        0, System.currentTimeMillis() - streaming.mark().heartbeat());
                var state = lag > freshness.maxStaleness() ? Status.LaneState.BEHIND : Status.LaneState.STREAMING;
                yield new Status.LaneStatus(lane, state, OptionalLong.of(lag));
            }
        };
    }
}
