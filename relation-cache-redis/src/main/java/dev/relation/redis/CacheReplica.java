package dev.relation.redis;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.edge.Half;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Position.Streaming;
import dev.relation.core.lane.PositionStore;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.redis.Roster.Term;
import dev.relation.redis.Script.Call;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Applies a batch to what is cached, and then moves the position. The two are not atomic, and need not be: a change
 * that comes again, or from a former holder of the lane, is no newer than the entries. A node that fails is passed by,
 * and leaves the {@link Roster} in that same move.
 */
record CacheReplica(
        LaneId lane, Topology topology, Scripts scripts, Probes probes, PositionStore positions, int listCap)
        implements Replica {
    private static final Logger log = LoggerFactory.getLogger(CacheReplica.class);

    /** Reads wait behind a round trip, and it has one deadline however large the batch. */
    private static final int CHANGES_PER_ROUND_TRIP = 500;

    private static final int WORTH_A_LOOK = 20;

    /** A node that is passed by loses all that it has cached, which is too much for one missed deadline. */
    private static final int ATTEMPTS = 2;

    @Override
    public Optional<Position> position() {
        return positions.load(lane);
    }

    @Override
    public void apply(ChangeBatch batch) {
        advance(batch);
    }

    @Override
    @CanIgnoreReturnValue
    public Position advance(ChangeBatch batch) {
        Position next = batch.to() instanceof Streaming to ? to.withNote(feed(batch, to.epoch())) : batch.to();
        positions.move(lane, batch.from(), next);
        return next;
    }

    /** Gives the note for the position. */
    private String feed(ChangeBatch batch, long epoch) {
        Topology.View view = topology.view();
        if (topology.isSingle()) {
            send(Route.of(view.nodes().getFirst(), epoch), batch.inSequence(), batch);
            return "";
        }
        Roster before = new Roster(batch.from() instanceof Streaming from ? from.note() : "");
        Map<Node, List<EdgeChange>> shares =
                batch.inSequence().stream().collect(groupingBy(change -> view.nodeOf(change.owner())));
        Map<Node, Term> terms = new HashMap<>();
        // A new term needs none of the batch: nothing is cached in it until the position has moved.
        Node.askAll(
                        view.nodes(),
                        node -> before.termOf(node)
                                .filter(term ->
                                        takes(Route.of(node, epoch, term), shares.getOrDefault(node, List.of()), batch))
                                .or(() -> probes.serverOf(node).map(Term::anew)))
                .forEach((node, term) -> term.ifPresent(it -> terms.put(node, it)));
        if (terms.isEmpty()) {
            throw RefusedException.unavailable("Redis is not answering");
        }
        Roster after = Roster.of(terms);
        if (!after.equals(before)) {
            log.info("{} feeds {} of {} nodes", lane, terms.size(), view.nodes().size());
        }
        return after.note();
    }

    private boolean takes(Route route, List<EdgeChange> share, ChangeBatch batch) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try {
                send(route, share, batch);
                return true;
            } catch (RefusedException e) {
                log.debug("A node did not take its share of a batch", e);
            }
        }
        return false;
    }

    private void send(Route route, List<EdgeChange> share, ChangeBatch batch) {
        if (batch.changes().isEmpty()) {
            // A heartbeat vouches for the node, so it must not pass while the node is away.
            scripts.run(Script.PROBE.call(route, route.node().anyKey(), List.of()));
        }
        for (List<EdgeChange> changes : Lists.partition(share, CHANGES_PER_ROUND_TRIP)) {
            Map<Half, List<EdgeChange>> byHalf =
                    changes.stream().collect(groupingBy(change -> new Half(change.owner(), change.side())));
            List<Call> calls = byHalf.entrySet().stream()
                    .map(each -> call(route, each.getKey(), each.getValue()))
                    .toList();
            if (!areAllUncached(route, calls)) {
                scripts.runAll(calls);
            }
        }
    }

    /** A burst of writes is mostly about users whom nobody is reading, and one look at all their keys costs far less than a script for each. */
    private boolean areAllUncached(Route route, List<Call> calls) {
        if (calls.size() < WORTH_A_LOOK || !topology.isSingle()) {
            return false;
        }
        List<byte[]> keys = calls.stream().flatMap(call -> call.keys().stream()).toList();
        return scripts.run(Script.COUNT.call(route, keys, List.of())).number(0) == 0;
    }

    private Call call(Route route, Half half, List<EdgeChange> changes) {
        List<byte[]> arguments = new ArrayList<>(1 + changes.size());
        arguments.add(Wire.number(listCap));
        changes.forEach(change -> arguments.add(Wire.change(change)));
        return Script.APPLY.call(route, List.of(Keys.list(half), Keys.head(half), Keys.log(half)), arguments);
    }
}
