package dev.relation.match.search;

import dev.relation.match.pattern.Tie;
import dev.relation.match.plan.Candidates;
import org.jspecify.annotations.Nullable;

/** A part of the start user's circle, narrowed through its triangles. While the circle is small, it is a bitmap. */
final class Marked extends Narrowed {
    private final Circle circle;
    private final Triangles triangles;

    /** Null if it narrows the circle itself. */
    private final @Nullable Marked parent;

    private final long[] bits;
    private long markedAt;

    Marked(Frame frame, Candidates plan, UserSet wider, Circle circle, int bitmapUsers) {
        super(frame, plan, wider);
        this.circle = circle;
        triangles = circle.triangles(tie.isLink() ? tie : Tie.LINK);
        parent = wider instanceof Marked marked ? marked : null;
        bits = new long[bitmapUsers / Long.SIZE + 1];
    }

    @Override
    int size() {
        circle.open();
        if (parent == null && tie.isLink() && !triangles.isMade()) {
            return circle.count(super.others());
        }
        if (!circle.isSmall) {
            return parent == null && tie.isLink() ? others().length : super.size();
        }
        if (parent != null && tie.isLink()) {
            return triangles.shared(parent.bits(), frame.users[slot]);
        }
        int size = 0;
        long[] own = bits();
        for (int word = 0; word < circle.words; word++) {
            size += Long.bitCount(own[word]);
        }
        return size;
    }

    /** The innermost loop of a dense pattern, which needs nothing but the bits. */
    @Override
    long sizes(int loop, int[] range, int start, int end) {
        circle.open();
        if (!circle.isSmall || parent == null || !tie.isLink() || start == end) {
            return super.sizes(loop, range, start, end);
        }
        long[] base = parent.bits();
        long sum = 0;
        for (int i = start; i < end; i++) {
            sum += triangles.shared(base, range[i]);
        }
        return sum;
    }

    @Override
    void compute() {
        circle.open();
        if (circle.isSmall) {
            decode();
        } else if (parent == null && tie.isLink()) {
            int[] list = others();
            become(list, 0, list.length);
        } else {
            super.compute();
        }
    }

    @Override
    int[] others() {
        return triangles.list(frame.users[slot]);
    }

    private void decode() {
        long[] own = bits();
        int[] members = circle.members;
        int[] out = buffer(members.length);
        int size = 0;
        for (int word = 0; word < circle.words; word++) {
            for (long left = own[word]; left != 0; left &= left - 1) {
                out[size++] = members[word << 6 | Long.numberOfTrailingZeros(left)];
            }
        }
        become(out, 0, size);
    }

    private long[] bits() {
        if (markedAt != frame.turns[slot]) {
            mark();
        }
        return bits;
    }

    private void mark() {
        int user = frame.users[slot];
        int size = circle.members.length;
        long[] base = parent == null ? null : parent.bits();
        if (tie.isRanked() && !tie.isLink()) {
            int edge = Sorted.firstFrom(circle.members, 0, size, tie.isAbove() ? user + 1 : user);
            for (int word = 0; word < circle.words; word++) {
                long kept = tie.isAbove() ? ~before(edge, word) : before(edge, word);
                bits[word] = kept & (base == null ? before(size, word) : base[word]);
            }
        } else {
            int row = triangles.row(user);
            long flip = tie.isGap() ? -1 : 0;
            for (int word = 0; word < circle.words; word++) {
                bits[word] = (triangles.bits[row + word] ^ flip) & (base == null ? before(size, word) : base[word]);
            }
        }
        markedAt = frame.turns[slot];
    }

    /** The bits of this word that stand for places before the given one. */
    private static long before(int place, int word) {
        int count = place - word * Long.SIZE;
        return count >= Long.SIZE ? -1 : count <= 0 ? 0 : (1L << count) - 1;
    }
}
