package dev.relation.match.plan;

import dev.relation.match.graph.Profile;
import dev.relation.match.pattern.Tie;

/** Rough sizes of sets, and the cost of working them out, in about nanoseconds. Only their order matters. */
record Costs(Profile graph, Techniques techniques) {
    /** A turn of a loop, or a look into a memo. */
    static final double STEP = 3;

    /** Reading one entry of a list. */
    static final double ENTRY = 0.6;

    /** Fetching a list from main memory, as it must be in a graph of more users than this. */
    private static final double MISS = 40;

    private static final double CACHED_USERS = 100_000;

    private static final Tie UPWARD = Tie.LINK.and(Tie.ABOVE);

    double size(Trail trail, Candidates set) {
        Candidates from = set.from();
        if (from == null) {
            return length(trail, set.slot(), set.tie());
        }
        double before = size(trail, from);
        if (!set.tie().isLink()) {
            return set.tie().isGap() ? before * (1 - graph.closing() / 2) : before / 2;
        }
        // Two linked users share no more than the lower has, and users who share two neighbours are likely to share a
        // third.
        double shorter = Math.min(before, length(trail, set.slot(), set.tie()))
                * (set.tie().isRanked() ? 0.7 : 1);
        return from.from() == null
                ? Math.min(shorter, mean(UPWARD, Tie.LINK) * trail.slot()) * graph.closing()
                : shorter * Math.sqrt(graph.closing());
    }

    /** Of working out the set this often. Its earlier steps are hoisted, and so run less often. */
    double of(Trail trail, Candidates set, double calls) {
        double runs = Math.min(calls, trail.at(set.deepest()).runs());
        Candidates from = set.from();
        return runs * STEP
                + (from == null
                        ? runs * fetch(trail, set.slot())
                        : of(trail, from, runs) + ofStep(trail, set, from, runs));
    }

    /** The start user's neighbours are marked, so one list is counted against them with no cache of triangles. */
    double ofSize(Trail trail, Candidates set, double calls) {
        Candidates from = set.from();
        return set.isLocal() && from != null && from.from() == null && set.tie().isLink()
                ? calls
                        * (2 * STEP
                                + fetch(trail, set.slot())
                                + ENTRY * read(length(trail, set.slot(), set.tie()), size(trail, from)))
                : of(trail, set, calls);
    }

    /** How many different users the last slot holds while the scope's stays the same. */
    double keys(Trail trail, int scope) {
        Choice choice = trail.choice(trail.vertex(), scope);
        return choice == null ? graph.users() : size(trail, choice.candidates());
    }

    private double ofStep(Trail trail, Candidates set, Candidates from, double runs) {
        Tie link = set.tie().isGap() ? Tie.LINK : set.tie();
        if (!link.isLink()) {
            return runs * 3 * STEP;
        }
        Tie circle = set.first().tie();
        double wider = size(trail, from);
        if (!set.isLocal() || !trail.tie(0, trail.at(set.slot()).vertex()).implies(circle)) {
            double list = length(trail, set.slot(), link);
            return runs * (5 * STEP + ENTRY * (read(list, wider) + read(wider, list)));
        }
        double triangles = graph.wedges(circle.reversed(), UPWARD) * 2 * ENTRY;
        return triangles + runs * (techniques.bitmapUsers() > 0 ? size(trail, set.first()) / 64 : wider);
    }

    /** The start users come in order, and the few who are busier than them stay in the processor's cache. */
    private double fetch(Trail trail, int slot) {
        boolean isNear = slot == 0 || trail.tie(0, trail.at(slot).vertex()).isAbove();
        return isNear ? 0 : MISS * Math.min(1, graph.users() / CACHED_USERS);
    }

    /** A list that is far longer than the other is searched, and not read. */
    private static double read(double list, double other) {
        return Math.min(list, Techniques.SKEW * (1 + other));
    }

    /** The length of a user's list, where the user is picked by a link of theirs. */
    private double mean(Tie known, Tie list) {
        return graph.wedges(known, list) / Math.max(graph.entries(known), 1);
    }

    /** Each link that the slot's user is known to have suggests a length, and this is their geometric mean. */
    private double length(Trail trail, int slot, Tie link) {
        double product = 1;
        int known = 0;
        for (Trail other = trail; other != null; other = other.before()) {
            Tie tie = trail.tie(slot, other.vertex());
            if (tie.isLink()) {
                product *= mean(tie, link);
                known++;
            }
        }
        return known == 0 ? graph.entries(link) / Math.max(graph.users(), 1) : Math.pow(product, 1.0 / known);
    }
}
