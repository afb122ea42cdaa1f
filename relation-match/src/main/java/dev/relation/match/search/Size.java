package dev.relation.match.search;

import java.util.Arrays;

/** The size of a choice. */
final class Size extends Counter {
    private final UserSet set;
    private final int unlike;

    Size(UserSet set, int unlike) {
        this.set = set;
        this.unlike = unlike;
    }

    @Override
    long sum(Frame frame, int slot, int[] users, int from, int to) {
        return unlike == 0 ? set.sizes(slot, users, from, to) : super.sum(frame, slot, users, from, to);
    }

    @Override
    long count() {
        if (unlike == 0) {
            return set.size();
        }
        set.load();
        int size = set.to - set.from;
        for (int left = unlike; left != 0; left &= left - 1) {
            int user = set.frame.users[Integer.numberOfTrailingZeros(left)];
            size -= Arrays.binarySearch(set.users, set.from, set.to, user) >= 0 ? 1 : 0;
        }
        return size;
    }
}
