package dev.relation.match.search;

import java.util.Arrays;

/** For every user, how many of the sources have them among their targets. */
final class Table extends Counter {
    private final Frame frame;
    private final int key;
    private final UserSet sources;
    private final UserSet targets;
    private final int[] counts;

    /** Where the counts were raised, while that is quicker to undo than to clear them all. */
    private final int[] raised;

    private long raises;
    private long madeAt;

    Table(int key, UserSet sources, UserSet targets) {
        this.key = key;
        this.sources = sources;
        this.targets = targets;
        frame = sources.frame;
        counts = new int[frame.cache.users()];
        raised = new int[counts.length / 16];
    }

    @Override
    long count() {
        return counts()[frame.users[key]];
    }

    @Override
    long sum(Frame unused, int slot, int[] users, int from, int to) {
        int[] table = counts();
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += table[users[i]];
        }
        return sum;
    }

    private int[] counts() {
        if (madeAt != frame.turns[sources.deepest]) {
            clear();
            sources.load();
            for (int i = sources.from; i < sources.to; i++) {
                frame.place(key + 1, sources.users[i]);
                targets.load();
                raise(targets.users, targets.from, targets.to);
            }
            madeAt = frame.turns[sources.deepest];
        }
        return counts;
    }

    private void raise(int[] users, int from, int to) {
        for (int i = from; i < to; i++) {
            counts[users[i]]++;
        }
        if (raises + to - from <= raised.length) {
            System.arraycopy(users, from, raised, (int) raises, to - from);
        }
        raises += to - from;
    }

    private void clear() {
        if (raises > raised.length) {
            Arrays.fill(counts, 0);
        } else {
            for (int i = 0; i < raises; i++) {
                counts[raised[i]] = 0;
            }
        }
        raises = 0;
    }
}
