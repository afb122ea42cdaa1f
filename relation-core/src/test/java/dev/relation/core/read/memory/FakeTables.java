package dev.relation.core.read.memory;

import com.google.common.collect.Maps;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.paging.Entry;
import dev.relation.core.store.Sides;
import dev.relation.core.store.Snapshots;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** One side of every user, as MySQL would give it, and the changes that a lane has yet to deliver. */
final class FakeTables implements Sides, Snapshots {
    private final Map<Half, Map<Long, Link>> rows = new HashMap<>();
    private final Map<Half, Long> sequences = new HashMap<>();
    final Queue<EdgeChange> binlog = new ArrayDeque<>();
    final AtomicInteger reads = new AtomicInteger();
    final AtomicInteger probes = new AtomicInteger();

    /** Runs between taking a snapshot and returning it. */
    volatile Runnable afterRead = () -> {};

    synchronized void write(Half half, long other, Link link) {
        Link before = Objects.requireNonNullElse(of(half).put(other, link), Link.NONE);
        long sequence = sequences.merge(half, 1L, Long::sum);
        binlog.add(new EdgeChange(
                half.side(),
                sequence,
                before,
                new Edge(Pair.of(half.user(), half.side(), other), sequence, link, Marks.NONE)));
    }

    /** Rows that came with a load. */
    synchronized void load(Half half, int follows) {
        LongStream.range(0, follows)
                .forEach(n -> of(half).put(1000 + n, Link.NONE.withState(FollowState.FOLLOWING, n % 50)));
        sequences.put(half, 1L);
    }

    synchronized Link link(Half half, long other) {
        return of(half).getOrDefault(other, Link.NONE);
    }

    synchronized List<Entry> list(Half half) {
        return of(half).entrySet().stream()
                .filter(row -> row.getValue().following())
                .map(row -> new Entry(row.getKey(), row.getValue().since()))
                .sorted(Comparator.comparingLong(Entry::since)
                        .thenComparingLong(Entry::userId)
                        .reversed())
                .toList();
    }

    @Override
    public List<Snapshot> read(List<Request> requests, int few, int many) {
        reads.incrementAndGet();
        List<Snapshot> found = requests.stream()
                .map(request -> snapshot(request.half(), request.generous() ? many : few))
                .toList();
        afterRead.run();
        return found;
    }

    private synchronized Snapshot snapshot(Half half, int most) {
        Head head = head(half);
        return new Snapshot(
                head.sequence(),
                head.count(),
                head.sequence() + head.count() <= most
                        ? Map.copyOf(Maps.filterValues(of(half), link -> !link.equals(Link.NONE)))
                        : null);
    }

    @Override
    public synchronized Map<Long, Link> links(Half half, Collection<Long> others) {
        probes.incrementAndGet();
        return Maps.toMap(others, other -> link(half, other));
    }

    @Override
    public synchronized Map<Long, Link> linksAfter(Half half, long after, int limit) {
        return Maps.toMap(
                of(half).keySet().stream()
                        .filter(other -> other > after && !link(half, other).equals(Link.NONE))
                        .sorted()
                        .limit(limit)
                        .iterator(),
                other -> link(half, other));
    }

    @Override
    public synchronized Prefix newest(long user, Side side, int limit) {
        reads.incrementAndGet();
        var half = new Half(user, side);
        return new Prefix(head(half), list(half).stream().limit(limit).toList());
    }

    @Override
    public Map<Long, Head> heads(Collection<Long> users, Side side) {
        throw new UnsupportedOperationException();
    }

    @Override
    public synchronized Snapshots.Links links(long user, Side side, Collection<Long> others) {
        var half = new Half(user, side);
        return new Snapshots.Links(head(half), links(half, others));
    }

    private Head head(Half half) {
        return new Head(sequences.getOrDefault(half, 0L), list(half).size());
    }

    private Map<Long, Link> of(Half half) {
        return rows.computeIfAbsent(half, _ -> new HashMap<>());
    }
}
