package dev.relation.match.search;

import dev.relation.match.graph.ListCache;
import dev.relation.match.plan.Candidates;

/** One user's list. */
class Neighbours extends UserSet {
    private final ListCache.Shelf shelf;

    Neighbours(Frame frame, Candidates plan) {
        super(frame, plan);
        shelf = frame.cache.neighbours(plan.tie());
    }

    @Override
    final void compute() {
        int[] list = frame.list(shelf, frame.users[slot]);
        become(list, 0, list.length);
    }
}
