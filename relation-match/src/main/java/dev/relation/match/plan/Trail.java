package dev.relation.match.plan;

import dev.relation.match.pattern.Shape;
import dev.relation.match.pattern.Tie;
import org.jspecify.annotations.Nullable;

/**
 * The vertices that enclosing loops have placed, by slot.
 *
 * @param shape with the ranks that broke its symmetry so far
 * @param runs about how often this vertex is placed in a whole search
 */
record Trail(@Nullable Trail before, Shape shape, int slot, int vertex, double runs) {
    Trail then(Shape ranked, int next, double nextRuns) {
        return new Trail(this, ranked, slot + 1, next, nextRuns);
    }

    Trail in(Shape ranked) {
        return new Trail(before, ranked, slot, vertex, runs);
    }

    /** The trail as far as that slot. */
    Trail at(int earlier) {
        Trail trail = this;
        while (trail.slot > earlier && trail.before != null) {
            trail = trail.before;
        }
        return trail;
    }

    /** From the vertex in the slot to another. */
    Tie tie(int from, int toVertex) {
        return shape.tie(at(from).vertex, toVertex);
    }

    /** The deepest slot below the given one that has a tie to any of these vertices, or -1. */
    int deepestTied(int below, int vertices) {
        for (int from = below - 1; from >= 0; from--) {
            for (int to : Shape.members(vertices)) {
                if (!tie(from, to).isFree()) {
                    return from;
                }
            }
        }
        return -1;
    }

    /** What the slots up to {@code last} leave for the vertex, if one of them has a link to it. */
    @Nullable
    Choice choice(int next, int last) {
        int first = 0;
        while (first <= last && !tie(first, next).isLink()) {
            first++;
        }
        if (first > last) {
            return null;
        }
        var candidates = new Candidates(null, first, tie(first, next));
        int unlike = 0;
        for (int from = 0; from <= last; from++) {
            Tie tie = from == first ? Tie.FREE : tie(from, next);
            if (tie.isLink()) {
                candidates = new Candidates(candidates, from, tie);
                continue;
            }
            if (tie.isRanked()) {
                candidates = new Candidates(candidates, from, tie.isAbove() ? Tie.ABOVE : Tie.BELOW);
            } else if (!tie.allowsSame()) {
                unlike |= 1 << from;
            }
            if (tie.isGap()) {
                candidates = new Candidates(candidates, from, Tie.GAP);
            }
        }
        return new Choice(candidates, unlike);
    }
}
