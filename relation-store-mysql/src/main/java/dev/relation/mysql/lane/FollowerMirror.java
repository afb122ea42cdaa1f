package dev.relation.mysql.lane;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.relation.core.count.Counter;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.job.Job;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.rule.Command;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import dev.relation.mysql.mapper.EdgeRow;
import dev.relation.mysql.mapper.Mappers;
import dev.relation.mysql.mapper.Tuples;
import dev.relation.mysql.shard.Pool;
import dev.relation.mysql.shard.Shards;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Applies one source's changes to one shard's follower table and counts. */
public final class FollowerMirror implements Replica {
    private final LaneId lane;
    private final Shards shards;
    private final Mappers sql;
    private final StoredPositions positions;
    private final Counter counter;
    private final EdgeWriter writer;

    public FollowerMirror(LaneId lane, Shards shards, Mappers sql, Counter counter, EdgeWriter writer) {
        this.lane = lane;
        this.shards = shards;
        this.sql = sql;
        this.counter = counter;
        this.writer = writer;
        positions = new StoredPositions(shards, sql.lanes());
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
        Collection<Edge> all = batch.finalEdges();
        List<Edge> edges = all.stream()
                .filter(edge -> shards.slots().shardOf(edge.pair().to()) == lane.target())
                .toList();
        // The totals count a user who only follows, and their own shard's lane is the one that sees it.
        Set<Long> actors = lane.source() == lane.target()
                ? all.stream().map(edge -> edge.pair().from()).collect(toSet())
                : Set.of();
        noteBlocks(edges);
        boolean applied = shards.get(lane.target()).call(Pool.MIRROR, () -> {
            if (!positions.tryMove(lane, batch.from(), batch.to())) {
                return false;
            }
            if (!edges.isEmpty() || !actors.isEmpty()) {
                sql.counts().lockTotals();
                mirror(edges, actors);
                queueAcceptance(edges);
            }
            return true;
        });
        if (!applied) {
            throw new FencedException(lane);
        }
    }

    /** Finishes each block whose request died between the two shards. For all others this changes nothing. */
    private void noteBlocks(List<Edge> edges) {
        writer.writeAll(edges.stream()
                        .filter(edge -> edge.marks().blockVersion() > 0)
                        .map(Command::noteBlock)
                        .toList())
                .forEach(Outcome::orThrow);
    }

    private void mirror(List<Edge> edges, Set<Long> actors) {
        Map<Pair, Edge> stored = sql.edges().find(Side.IN, Lists.transform(edges, Edge::pair));
        List<Edge> changed = new ArrayList<>();
        List<Counter.Transition> transitions = new ArrayList<>();
        for (Edge edge : edges) {
            Edge before = stored.getOrDefault(edge.pair(), Edge.absent(edge.pair()));
            if (before.version() != edge.version() || !before.link().equals(edge.link())) {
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
