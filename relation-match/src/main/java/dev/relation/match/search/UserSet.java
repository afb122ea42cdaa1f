package dev.relation.match.search;

import dev.relation.match.plan.Candidates;

/** One thread's value of a {@link dev.relation.match.plan.Candidates}, worked out when it is first needed. */
abstract class UserSet {
    final Frame frame;

    /** The slot whose user decides this step, and the deepest that any step reads. */
    final int slot;

    final int deepest;

    /** After {@link #load}, the members are in this range, ascending. Only the set itself may change them. */
    int[] users = new int[0];

    int from;
    int to;

    private long loadedAt;

    UserSet(Frame frame, Candidates plan) {
        this.frame = frame;
        slot = plan.slot();
        deepest = plan.deepest();
    }

    final void load() {
        if (loadedAt != frame.turns[deepest]) {
            compute();
            loadedAt = frame.turns[deepest];
        }
    }

    int size() {
        load();
        return to - from;
    }

    /** The sum of its sizes, with each user of a range in turn in the slot of a loop. */
    long sizes(int loop, int[] range, int start, int end) {
        long sum = 0;
        for (int i = start; i < end; i++) {
            frame.place(loop, range[i]);
            sum += size();
        }
        return sum;
    }

    abstract void compute();

    final void become(int[] members, int start, int end) {
        users = members;
        from = start;
        to = end;
    }
}
