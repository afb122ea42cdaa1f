package dev.relation.mysql.lane;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.store.count.Counter;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.job.Job;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import dev.relation.mysql.mapper.EdgeRow;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Owners;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Row;
import dev.relation.mysql.shard.Shard;
import dev.relation.mysql.shard.Shards;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/** Applies one source's changes to one shard's follower table and counts. */
public final class FollowerMirror implements Replica {
    private static final Duration HOLD_PATIENCE = Duration.ofSeconds(3);
    private static final Duration HOLD_POLL = Duration.ofMillis(10);

    private enum Result {
        APPLIED,
        FENCED,
        OTHER_LAYOUT
    }

    private final LaneId lane;
    private final Shards shards;
    private final Owners owners;
    private final Mappers sql;
    private final StoredPositions positions;
    private final Counter counter;
    private final EdgeWriter writer;

    public FollowerMirror(LaneId lane, Shards shards, Owners owners, Mappers sql, Counter counter, EdgeWriter writer) {
        this.lane = lane;
        this.shards = shards;
        this.owners = owners;
        this.sql = sql;
        this.counter = counter;
        this.writer = writer;
        positions = new StoredPositions(shards, sql);
    }

    @Override
    public LaneId lane() {
        return lane;
    }

    @Override
    public Optional<Position> position() {
        return positions.load(lane);
    }

    @Override
    public void apply(ChangeBatch batch) {
        long start = System.nanoTime();
        while (true) {
            Layout layout = shards.layout();
            boolean isHeld = !batch.changes().isEmpty() && layout.holdsMirror(lane.target());
            Result result = isHeld ? Result.OTHER_LAYOUT : apply(batch, layout);
            if (result == Result.APPLIED) {
                return;
            }
            if (result == Result.FENCED) {
                throw new FencedException(lane);
            }
            if (System.nanoTime() - start > HOLD_PATIENCE.toNanos()) {
                throw RefusedException.unavailable("Slots are changing hands");
            }
            LockSupport.parkNanos(isHeld ? HOLD_POLL.toNanos() : 0);
            shards.compare(shards.get(lane.target()));
        }
    }

    /** Which changes are the target's depends on the layout, so the target must have the same one. */
    private Result apply(ChangeBatch batch, Layout layout) {
        Shard target = shards.get(lane.target());
        Collection<Edge> all = batch.finalEdges();
        List<Edge> edges = all.stream()
                .filter(edge -> layout.shardOf(edge.pair().to()) == lane.target())
                .toList();
        // The totals count a user who only follows.
        Set<Long> actors = all.stream()
                .map(edge -> edge.pair().from())
                .filter(user -> layout.shardOf(user) == lane.target())
                .collect(toSet());
        boolean isRebuild = batch.from() instanceof Position.Rebuilding;
        if (isRebuild) {
            recallLostBlocks(edges, batch);
        }
        noteBlocks(edges);
        return target.call(Pool.MIRROR, () -> {
            if (!all.isEmpty()) {
                sql.counts().lockTotals();
                if (shards.layoutOf(target, sql.shards().identity()).version() != layout.version()) {
                    return Result.OTHER_LAYOUT;
                }
            }
            if (!positions.tryMove(lane, batch.from(), batch.to())) {
                return Result.FENCED;
            }
            // While slots move, a pair's changes come by two lanes, and copied rows may be ahead of both.
            mirror(edges, actors, !isRebuild && layout.isMoving());
            queueAcceptance(edges);
            owners.note(target, layout, edges.stream().map(edge -> Row.of(edge.pair(), Side.IN)));
            return Result.APPLIED;
        });
    }

    /**
     * A row that is newer than the truth came from a write that a failover has lost. The recall writes to other shards,
     * so it reads the rows before the target is locked, and the counts, which must rest on rows read under that lock,
     * read them again.
     */
    private void recallLostBlocks(List<Edge> edges, ChangeBatch batch) {
        Map<Pair, Edge> stored = shards.get(lane.target())
                .call(Pool.BACKGROUND, () -> sql.edges().find(Side.IN, Lists.transform(edges, Edge::pair)));
        // Unless this rebuild was frozen while another finished, and the lane went on.
        if (!position().equals(Optional.ofNullable(batch.from()))) {
            throw new FencedException(lane);
        }
        writer.writeAll(edges.stream()
                        .filter(edge -> stored.getOrDefault(edge.pair(), edge).version() > edge.version())
                        .map(edge -> new Command(edge.pair().reversed(), new Change.RecallBlock(edge)))
                        .toList())
                .forEach(Outcome::orThrow);
    }

    /** Finishes each block whose request died between the two shards. For all others this changes nothing. */
    private void noteBlocks(List<Edge> edges) {
        writer.writeAll(edges.stream()
                        .filter(edge -> edge.marks().blockVersion() > 0)
                        .map(Command::noteBlock)
                        .toList())
                .forEach(Outcome::orThrow);
    }

    private void mirror(List<Edge> edges, Set<Long> actors, boolean onlyNewer) {
        Map<Pair, Edge> stored = sql.edges().find(Side.IN, Lists.transform(edges, Edge::pair));
        List<Edge> changed = new ArrayList<>();
        List<Counter.Transition> transitions = new ArrayList<>();
        for (Edge edge : edges) {
            Edge before = stored.getOrDefault(edge.pair(), Edge.absent(edge.pair()));
            if (onlyNewer
                    ? before.version() < edge.version()
                    : before.version() != edge.version() || !before.link().equals(edge.link())) {
                changed.add(edge);
                transitions.add(
                        new Counter.Transition(edge.pair().to(), edge.link().followsMoreThan(before.link())));
            }
        }
        Iterator<Long> sequences = counter.record(transitions, actors).iterator();
        if (!changed.isEmpty()) {
            sql.edges().saveFollowers(Tuples.of(changed, edge -> EdgeRow.follower(edge, sequences.next())));
        }
    }

    /** A request may have been on its way while its target went public. */
    private void queueAcceptance(List<Edge> edges) {
        Set<Long> asked = edges.stream()
                .filter(edge -> edge.link().requested())
                .map(edge -> edge.pair().to())
                .collect(toSet());
        if (!asked.isEmpty()) {
            Sets.difference(asked, sql.accounts().privateAmong(Tuples.ids(asked)))
                    .forEach(user -> sql.jobs().queue(Job.Kind.ACCEPT_REQUESTS, user));
        }
    }
}
