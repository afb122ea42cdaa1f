package dev.relation.core.service.admin;

import dev.relation.core.access.Policy;
import dev.relation.core.consistency.Mark;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Lanes;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.Call;
import dev.relation.core.store.load.Rows;
import dev.relation.core.store.load.SpareTables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fills an empty service past the write path and the lanes. It goes on serving, empty, until the last step. */
public final class Loads {
    private static final Logger log = LoggerFactory.getLogger(Loads.class);

    /** How long the mirrors wait for a swap that may have died. */
    private static final Duration SWAP_PATIENCE = Duration.ofSeconds(30);

    private static final Duration MAX_GRAPH_PATIENCE = Duration.ofDays(1);

    /** The number of a new load, or else why there is none. */
    public record Begun(@Nullable Long load, @Nullable String obstacle) {}

    /**
     * How a load ended.
     *
     * @param obstacle why it was not put in place, if so
     * @param positions for each shard, the position of a graph that holds just the load
     */
    public record Finished(@Nullable String obstacle, List<String> positions) {}

    private final SpareTables tables;
    private final Lanes lanes;
    private final LaneBoard board;

    public Loads(SpareTables tables, Lanes lanes, LaneBoard board) {
        this.tables = tables;
        this.lanes = lanes;
        this.board = board;
    }

    /** Ends any earlier load that has not finished, and Neo4j's wait for it. */
    public Begun begin(Call call) {
        Policy.requireAdmin(call.caller());
        long load = System.currentTimeMillis();
        tables.dropBefore(load);
        of(Copy.NEO4J)
                .filter(graph -> board.position(graph.lane()).orElse(null) instanceof Position.Loading)
                .forEach(graph -> tell(graph, Position.Rebuilding.anew()));
        Optional<String> obstacle = tables.obstacle().or(() -> tables.create(load));
        if (obstacle.isPresent()) {
            tables.dropBefore(load + 1);
            return new Begun(null, obstacle.get());
        }
        return new Begun(load, null);
    }

    public void add(Call call, long load, Supplier<Rows> rows) {
        Policy.requireAdmin(call.caller());
        tables.add(load, rows.get());
    }

    /**
     * Puts the load in place. Redis and Neo4j are rebuilt.
     *
     * @param graphPatience how long to put off Neo4j's rebuild, for a caller who brings a whole new graph
     */
    public Finished finish(Call call, long load, Duration graphPatience) {
        Policy.requireAdmin(call.caller());
        if (graphPatience.isNegative() || graphPatience.compareTo(MAX_GRAPH_PATIENCE) > 0) {
            throw RefusedException.invalid("graphSeconds", "must be from 0 to " + MAX_GRAPH_PATIENCE.toSeconds());
        }
        try {
            tables.complete(load);
            return tables.obstacle()
                    .map(obstacle -> new Finished(obstacle, List.of()))
                    .orElseGet(() -> swap(load, graphPatience));
        } finally {
            dropQuietly(load);
        }
    }

    /** If this dies between two shards, the markers run out, and the mirrors are made to fit whatever is there. */
    private Finished swap(long load, Duration graphPatience) {
        var marker = Position.Loading.lasting(SWAP_PATIENCE);
        List<Origin> origins = lanes.origins();
        List<Position> starts = new ArrayList<>();
        try {
            of(Copy.FOLLOWER).forEach(mirror -> board.force(mirror, marker));
            // Each would learn of the swap from the binlog, but until then pass for fresh while it is empty.
            Stream.concat(of(Copy.REDIS), of(Copy.LOCAL)).forEach(cache -> tell(cache, marker));
            of(Copy.NEO4J).forEach(graph -> tell(graph, Position.Loading.lasting(SWAP_PATIENCE.plus(graphPatience))));
            for (Origin origin : origins) {
                // Once the marker has run out, a mirror may have been rebuilt to fit the table that this replaces.
                Optional<Mark> mark = tables.swap(load, origin.shard(), marker.until());
                if (mark.isEmpty()) {
                    return new Finished("the service was written to meanwhile", List.of());
                }
                Position.Streaming now = origin.checkpoint();
                starts.add(new Position.Streaming(now.epoch(), now.schema(), mark.get(), List.of()));
            }
            of(Copy.FOLLOWER)
                    .forEach(mirror ->
                            start(mirror, marker, starts.get(mirror.lane().source())));
            return new Finished(null, starts.stream().map(Position::encode).toList());
        } finally {
            boolean isWhole = starts.size() == origins.size();
            rebuild(Copy.REDIS);
            rebuild(Copy.LOCAL);
            if (!isWhole) {
                rebuild(Copy.FOLLOWER);
            }
            if (!isWhole || graphPatience.isZero()) {
                rebuild(Copy.NEO4J);
            }
        }
    }

    private void rebuild(Copy copy) {
        of(copy).forEach(replica -> tell(replica, Position.Rebuilding.anew()));
    }

    /** A copy that cannot be reached is rebuilt all the same, when its marker runs out or its lane meets the swap. */
    private void tell(Replica replica, Position position) {
        try {
            board.force(replica, position);
        } catch (RefusedException e) {
            log.info("{} was not told of the load: {}", replica.lane(), e.getMessage());
        }
    }

    private void dropQuietly(long load) {
        try {
            tables.dropBefore(load + 1);
        } catch (RefusedException e) {
            log.info("The spare tables of a load are left for later: {}", e.getMessage());
        }
    }

    private void start(Replica mirror, Position marker, Position start) {
        try {
            mirror.apply(new ChangeBatch(marker, start, List.of()));
            board.post(mirror.lane(), start);
        } catch (FencedException e) {
            log.info("{} did not wait for the load, and is being rebuilt", mirror.lane());
        }
    }

    private Stream<Replica> of(Copy copy) {
        return lanes.replicas(copy).stream();
    }
}
