package dev.relation.match.search;

import dev.relation.match.graph.ListCache;
import dev.relation.match.pattern.Tie;
import dev.relation.match.plan.Candidates;

/** A set narrowed by one tie, on sorted arrays. */
class Narrowed extends UserSet {
    final UserSet wider;
    final Tie tie;

    /** Of the link that the tie asks for, or else of any link. */
    final ListCache.Shelf shelf;

    private int[] buffer = new int[0];

    Narrowed(Frame frame, Candidates plan, UserSet wider) {
        super(frame, plan);
        this.wider = wider;
        tie = plan.tie();
        shelf = frame.cache.neighbours(tie.isLink() ? tie : Tie.LINK);
    }

    @Override
    int size() {
        if (!tie.isLink()) {
            return super.size();
        }
        wider.load();
        return Sorted.intersect(wider.users, start(), end(), others(), null);
    }

    @Override
    void compute() {
        wider.load();
        int start = start();
        int end = end();
        if (tie.isLink()) {
            int[] others = others();
            int[] out = buffer(Math.min(end - start, others.length));
            become(out, 0, Sorted.intersect(wider.users, start, end, others, out));
        } else if (tie.isGap()) {
            int[] out = buffer(end - start);
            become(out, 0, Sorted.subtract(wider.users, start, end, others(), out));
        } else {
            become(wider.users, start, end);
        }
    }

    /** The list to intersect with or to take away. */
    int[] others() {
        return frame.list(shelf, frame.users[slot]);
    }

    final int[] buffer(int size) {
        if (buffer.length < size) {
            buffer = new int[size + size / 2];
        }
        return buffer;
    }

    private int start() {
        return tie.isAbove() ? Sorted.firstFrom(wider.users, wider.from, wider.to, frame.users[slot] + 1) : wider.from;
    }

    private int end() {
        return tie.isBelow() ? Sorted.firstFrom(wider.users, wider.from, wider.to, frame.users[slot]) : wider.to;
    }
}
