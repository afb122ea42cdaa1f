package dev.relation.match.plan;

import dev.relation.match.pattern.Shape;
import dev.relation.match.pattern.Tie;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest nested loops that count the ways to give each vertex of a shape a user. Two vertices may get the
 * same user unless their tie forbids it. So whatever the placed vertices cut apart is counted apart, and multiplied.
 */
final class Loops {
    /** A count, and the trail of the innermost loop of its last part. */
    record Priced(Count count, double cost, Trail trail) {}

    /** The sum of the count over all start users, times {@code times}, is the number of ways. */
    record Nest(Priced priced, int times) {}

    private final Costs costs;

    /** Vertices that are placed after all others. */
    private final int last;

    Loops(Costs costs, int last) {
        this.costs = costs;
        this.last = last;
    }

    Nest cheapest(Shape shape) {
        Nest best = null;
        int tried = last;
        for (int start : Shape.members(shape.isPinned() ? 1 : shape.vertices())) {
            if (Shape.has(tried, start)) {
                continue;
            }
            int orbit = shape.orbit(start, shape.vertices());
            tried |= orbit;
            int peers = peers(shape, start, orbit);
            for (Tie rank : peers == 1 << start ? List.of(Tie.FREE) : List.of(Tie.ABOVE, Tie.BELOW)) {
                var trail = new Trail(
                        null,
                        shape.demanding(start, peers, rank),
                        0,
                        start,
                        costs.graph().users());
                double limit = best == null ? Double.POSITIVE_INFINITY : best.priced.cost;
                Priced found = product(trail, shape.vertices() & ~(1 << start), limit);
                best = found == null ? best : new Nest(found, Integer.bitCount(peers));
            }
        }
        return Objects.requireNonNull(best);
    }

    /** Symmetric vertices can be put in order of rank only if their users are sure to differ. */
    private static int peers(Shape shape, int vertex, int orbit) {
        return shape.hasTie(orbit, Tie::allowsSame) ? 1 << vertex : orbit;
    }

    /** Like the other searches, it gives null if nothing costs less than the limit. */
    private @Nullable Priced product(Trail trail, int open, double limit) {
        var parts = new ArrayList<Priced>();
        double cost = 0;
        for (int left = open; left != 0; ) {
            int vertices = trail.shape().component(left, tie -> !tie.isFree());
            left &= ~vertices;
            Priced part = part(trail, vertices, limit);
            if (part == null) {
                return null;
            }
            cost += parts.stream().anyMatch(other -> other.count.equals(part.count)) ? 0 : part.cost;
            parts.add(part);
        }
        if (cost >= limit) {
            return null;
        }
        return parts.size() == 1 ? parts.getFirst() : multiply(parts, cost);
    }

    private static Priced multiply(List<Priced> parts, double cost) {
        parts.sort(Comparator.comparingDouble(Priced::cost));
        var exponents = new LinkedHashMap<Count, Integer>();
        parts.forEach(part -> exponents.merge(part.count, 1, Integer::sum));
        var factors = new ArrayList<Count>();
        exponents.forEach((base, exponent) -> factors.add(exponent == 1 ? base : new Count.Power(base, exponent)));
        Count count = factors.size() == 1 ? factors.getFirst() : new Count.Product(List.copyOf(factors));
        return new Priced(count, cost, parts.getLast().trail);
    }

    /** A part that is tied to few slots has the same count for many turns of the loops between them. */
    private @Nullable Priced part(Trail trail, int vertices, double limit) {
        int key = trail.slot();
        int scope = trail.deepestTied(key, vertices);
        boolean isSingle = Integer.bitCount(vertices) == 1;
        if (scope == key - 1 || (isSingle && scope < 0)) {
            return loop(trail, vertices, trail.runs(), limit);
        }
        Priced table = isSingle ? table(trail, Integer.numberOfTrailingZeros(vertices), scope, limit) : null;
        double lookups = trail.runs() * Costs.STEP;
        double misses = Math.min(trail.runs(), (scope < 0 ? 1 : trail.at(scope).runs()) * costs.keys(trail, scope));
        Priced missed = loop(trail, vertices, misses, (table == null ? limit : table.cost) - lookups);
        return missed == null
                ? table
                : new Priced(new Count.Memo(scope, key, missed.count), lookups + missed.cost, missed.trail);
    }

    private @Nullable Priced table(Trail trail, int vertex, int scope, double limit) {
        Choice sources = trail.choice(vertex, scope);
        Tie toKey = trail.shape().tie(vertex, trail.vertex());
        if (sources == null || sources.unlike() != 0 || !toKey.isLink()) {
            return null;
        }
        Trail outer = trail.at(scope).in(trail.shape());
        Trail walk = outer.then(trail.shape(), vertex, outer.runs() * costs.size(outer, sources.candidates()));
        Candidates targets =
                Objects.requireNonNull(walk.choice(trail.vertex(), walk.slot())).candidates();
        double cost = costs.of(outer, sources.candidates(), outer.runs())
                + costs.of(walk, targets, walk.runs())
                + walk.runs() * costs.size(walk, targets) * 2 * Costs.ENTRY
                + trail.runs() * Costs.ENTRY;
        var table = new Count.Table(trail.slot(), sources.candidates(), moved(targets, walk.slot(), trail.slot() + 1));
        return cost < limit ? new Priced(table, cost, trail) : null;
    }

    /** The walk happens when the table is first asked, so it must leave the slots of the running loops alone. */
    private static Candidates moved(Candidates set, int slot, int newSlot) {
        Candidates from = set.from();
        return new Candidates(
                from == null ? null : moved(from, slot, newSlot), set.slot() == slot ? newSlot : set.slot(), set.tie());
    }

    private @Nullable Priced loop(Trail trail, int vertices, double calls, double limit) {
        Priced best = null;
        int tried = (vertices & ~last) == 0 ? 0 : last;
        for (int vertex : Shape.members(vertices)) {
            if (!Shape.has(tried, vertex)) {
                int orbit = trail.shape().orbit(vertex, vertices);
                tried |= orbit;
                int peers = peers(trail.shape(), vertex, orbit);
                Priced found = loopOver(trail, vertex, peers, vertices, calls, best == null ? limit : best.cost);
                best = found == null ? best : found;
            }
        }
        return best;
    }

    private @Nullable Priced loopOver(Trail trail, int vertex, int peers, int vertices, double calls, double limit) {
        Choice choice = trail.choice(vertex, trail.slot());
        if (choice == null) {
            return null;
        }
        int open = vertices & ~(1 << vertex);
        if (open == 0) {
            double cost = costs.ofSize(trail, choice.candidates(), calls)
                    + calls * Costs.STEP * 3 * Integer.bitCount(choice.unlike());
            return cost < limit ? new Priced(new Count.Size(choice), cost, trail.then(trail.shape(), vertex, 0)) : null;
        }
        double runs = calls * costs.size(trail, choice.candidates());
        double cost = costs.of(trail, choice.candidates(), calls) + runs * Costs.STEP;
        if (cost >= limit) {
            return null;
        }
        Shape ranked = peers == 1 << vertex ? trail.shape() : trail.shape().demanding(vertex, peers, Tie.ABOVE);
        Trail inner = trail.then(ranked, vertex, runs);
        Priced body = product(inner, open, limit - cost);
        return body == null
                ? null
                : new Priced(
                        new Count.Sum(inner.slot(), choice, Integer.bitCount(peers), body.count),
                        cost + body.cost,
                        body.trail);
    }
}
