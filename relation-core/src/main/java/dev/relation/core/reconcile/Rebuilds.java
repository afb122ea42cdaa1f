package dev.relation.core.reconcile;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Rebuilder;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.EdgeTable;
import dev.relation.core.store.Graph;
import dev.relation.core.store.Tables;
import dev.relation.core.store.count.Counter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes out one lane's part of a copy from the truth, while the copy is out of service. */
public final class Rebuilds implements Rebuilder {
    /** Half a megabyte, since every lane may rebuild at once. */
    private static final int BUCKETS = 1 << 16;

    private final SlotMap slots;
    private final Tables tables;
    private final @Nullable Graph graph;
    private final Counter counter;
    private final Map<Copy, Outlet> outlets;
    private final History history;

    public Rebuilds(
            SlotMap slots,
            Tables tables,
            @Nullable Graph graph,
            Counter counter,
            List<Outlet> outlets,
            History history) {
        this.slots = slots;
        this.tables = tables;
        this.graph = graph;
        this.counter = counter;
        this.outlets = Maps.uniqueIndex(outlets, Outlet::copy);
        this.history = history;
    }

    @Override
    public void rebuild(Replica replica, Position.Rebuilding marker) {
        LaneId lane = replica.lane();
        history.addRebuild(lane.copy());
        if (lane.copy().isCache()) {
            // The new epoch of the position that follows drops every entry.
            return;
        }
        Layout layout = slots.settle();
        if (layout.owners().containsAll(List.of(lane.source(), lane.target()))) {
            rebuild(replica, marker, layout);
        }
        // Otherwise a slot could fall between this rebuild and that of the lane from its other owner.
        Layout after = slots.settle();
        if (!after.hasSameOwners(layout) || after.isHandingOver()) {
            throw RefusedException.unavailable("Slots changed hands during the rebuild");
        }
    }

    private void rebuild(Replica replica, Position.Rebuilding marker, Layout layout) {
        LaneId lane = replica.lane();
        Predicate<Pair> fromSource = pair -> layout.shardOf(pair.from()) == lane.source();
        if (lane.copy().isOutlet()) {
            Objects.requireNonNull(outlets.get(lane.copy())).rebuild(lane.source(), marker, layout);
        } else if (lane.copy().equals(Copy.NEO4J)) {
            overwrite(replica, marker, Objects.requireNonNull(graph), fromSource);
        } else {
            List<Integer> target = List.of(lane.target());
            overwrite(
                    replica,
                    marker,
                    tables.table(Side.IN, target),
                    fromSource.and(pair -> layout.shardOf(pair.to()) == lane.target()));
            counter.audits(target).forEach(Rebuilds::repairAtOnce);
        }
    }

    /** What is written meanwhile may be missed or read late, since the lane replays it afterwards. */
    private void overwrite(Replica replica, Position.Rebuilding marker, EdgeTable copy, Predicate<Pair> carried) {
        EdgeTable truth = tables.table(Side.OUT, List.of(replica.lane().source()));
        boolean withVersions = replica.lane().copy().equals(Copy.FOLLOWER);
        new Sieve(truth, copy, carried, withVersions, BUCKETS).suspects().forEach(edges -> {
            if (Thread.currentThread().isInterrupted()) {
                throw RefusedException.unavailable("The rebuild was interrupted");
            }
            if (!edges.isEmpty()) {
                List<EdgeChange> changes =
                        Lists.transform(edges, edge -> new EdgeChange(Side.OUT, edge.version(), Link.NONE, edge));
                replica.apply(new ChangeBatch(marker, marker, changes));
            }
        });
    }

    private static <K> void repairAtOnce(Audit<K> audit) {
        audit.keys()
                .forEach(keys -> audit.repair(List.copyOf(audit.differing(keys).keySet())));
    }
}
