package dev.relation.tests.redis;

import static java.util.Comparator.comparingLong;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.count.Counts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The truth, in memory: it gives snapshots, the changes that a lane would deliver, and the right answers. */
final class Model implements Snapshots {
    private static final class Half {
        final Map<Long, Link> links = new HashMap<>();
        long sequence;
    }

    private final Map<Side, Map<Long, Half>> halves = Map.of(Side.OUT, new HashMap<>(), Side.IN, new HashMap<>());
    private final List<EdgeChange> undelivered = new ArrayList<>();
    private final AtomicInteger loads = new AtomicInteger();
    private final AtomicReference<Runnable> duringNextFill = new AtomicReference<>();
    private volatile Runnable duringEveryFill = () -> {};

    void follow(long from, long to, long since) {
        set(from, to, Link.NONE.withState(FollowState.FOLLOWING, since));
    }

    void unfollow(long from, long to) {
        set(from, to, Link.NONE);
    }

    /** Users {@code first} to {@code last} follow the star, each at the time of their id. */
    void fans(long star, long first, long last) {
        for (long fan = first; fan <= last; fan++) {
            follow(fan, star, fan);
        }
    }

    synchronized void set(long from, long to, Link link) {
        Pair pair = new Pair(from, to);
        for (Side side : Side.values()) {
            Half half = half(pair.owner(side), side);
            Link before = half.links.getOrDefault(pair.other(side), Link.NONE);
            half.links.put(pair.other(side), link);
            half.sequence++;
            Edge after = new Edge(pair, half(from, Side.OUT).sequence, link, Marks.NONE);
            undelivered.add(new EdgeChange(side, half.sequence, before, after));
        }
    }

    /** The changes since the last call. */
    synchronized List<EdgeChange> takeChanges() {
        List<EdgeChange> changes = List.copyOf(undelivered);
        undelivered.clear();
        return changes;
    }

    /** Runs once, when a fill has taken its snapshot and has not yet stored it. */
    void duringNextFill(Runnable action) {
        duringNextFill.set(action);
    }

    void duringEveryFill(Runnable action) {
        duringEveryFill = action;
    }

    /** How many snapshots were taken. */
    int loads() {
        return loads.get();
    }

    synchronized List<Entry> list(long user, Side side) {
        return half(user, side).links.entrySet().stream()
                .filter(link -> link.getValue().following())
                .map(link -> new Entry(link.getKey(), link.getValue().since()))
                .sorted(comparingLong(Entry::since)
                        .thenComparingLong(Entry::userId)
                        .reversed())
                .toList();
    }

    Page page(long user, Side side, PageRequest request) {
        return Page.of(
                list(user, side).stream()
                        .filter(entry -> entry.isAfter(request.after()))
                        .limit(request.fetchSize())
                        .toList(),
                request);
    }

    synchronized Counts counts(long user) {
        return new Counts(
                user, head(user, Side.OUT).count(), head(user, Side.IN).count());
    }

    synchronized Relationship relationship(long user, long other) {
        return Relationship.of(other, link(user, Side.OUT, other), link(user, Side.IN, other));
    }

    @Override
    public Map<Long, Head> heads(Collection<Long> users, Side side) {
        return snapshot(() -> users.stream().collect(Collectors.toMap(user -> user, user -> head(user, side))));
    }

    @Override
    public Prefix newest(long user, Side side, int limit) {
        return snapshot(() -> new Prefix(
                head(user, side), list(user, side).stream().limit(limit).toList()));
    }

    @Override
    public Links links(long user, Side side, Collection<Long> others) {
        return snapshot(() -> new Links(
                head(user, side),
                others.stream()
                        .filter(other -> !link(user, side, other).equals(Link.NONE))
                        .collect(Collectors.toMap(other -> other, other -> link(user, side, other)))));
    }

    private <T> T snapshot(Supplier<T> read) {
        T snapshot;
        synchronized (this) {
            snapshot = read.get();
        }
        loads.incrementAndGet();
        duringEveryFill.run();
        Runnable once = duringNextFill.getAndSet(null);
        if (once != null) {
            once.run();
        }
        return snapshot;
    }

    private Head head(long user, Side side) {
        Half half = half(user, side);
        return new Head(
                half.sequence,
                half.links.values().stream().filter(Link::following).count());
    }

    private Link link(long user, Side side, long other) {
        return half(user, side).links.getOrDefault(other, Link.NONE);
    }

    private Half half(long user, Side side) {
        return halves.get(side).computeIfAbsent(user, _ -> new Half());
    }
}
