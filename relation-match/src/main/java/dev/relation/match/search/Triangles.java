package dev.relation.match.search;

import dev.relation.match.graph.ListCache;
import dev.relation.match.pattern.Tie;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cache of triangles: for each member of an open circle, the members to whom they have one kind of link. A small
 * circle has them as rows of bits, and a large one as lists.
 */
final class Triangles {
    /** A row for each member, and a spare one for any other user. */
    long[] bits = new long[0];

    private final Circle circle;
    private final Frame frame;
    private final Tie link;
    private final ListCache.Shelf whole;
    private final ListCache.Shelf upward;
    private final ListCache.Shelf downward;
    private final ObjectArrayList<int @Nullable []> lists = new ObjectArrayList<>();
    private int[] found = new int[0];
    private long madeAt;

    Triangles(Circle circle, Tie link) {
        this.circle = circle;
        this.link = link;
        frame = circle.frame;
        whole = frame.cache.neighbours(link);
        upward = frame.cache.neighbours(link.unranked().and(Tie.ABOVE));
        downward = frame.cache.neighbours(link.unranked().reversed().and(Tie.ABOVE));
    }

    boolean isMade() {
        return madeAt == frame.turns[0];
    }

    /** Where the user's row begins. The spare row lasts until the next call. */
    int row(int user) {
        if (!isMade()) {
            make();
        }
        int place = circle.places[user];
        return place > 0 ? (place - 1) * circle.words : spareRow(user);
    }

    /** How many bits the user's row has in common with the others. */
    int shared(long[] others, int user) {
        int row = row(user);
        int shared = Long.bitCount(others[0] & bits[row]);
        for (int word = 1; word < circle.words; word++) {
            shared += Long.bitCount(others[word] & bits[row + word]);
        }
        return shared;
    }

    int[] list(int user) {
        if (!isMade()) {
            make();
        }
        int place = circle.places[user] - 1;
        int[] list = place < 0 ? null : lists.get(place);
        if (list == null) {
            list = new int[circle.find(frame.list(whole, user), found)];
            for (int i = 0; i < list.length; i++) {
                list[i] = circle.members[found[i]];
            }
            if (place >= 0) {
                lists.set(place, list);
            }
        }
        return list;
    }

    private void make() {
        int size = circle.members.length;
        found = found.length > size ? found : new int[2 * size + 1];
        if (circle.isSmall) {
            int length = (size + 1) * circle.words;
            bits = bits.length >= length ? bits : new long[2 * length];
            Arrays.fill(bits, 0, length, 0);
            for (int place = 0; place < size; place++) {
                addLinksAbove(place);
            }
        } else {
            lists.clear();
            lists.size(size);
        }
        madeAt = frame.turns[0];
    }

    /** Each link is found from its lower end, whose list of those above is short even if the user is a celebrity. */
    private void addLinksAbove(int place) {
        int user = circle.members[place];
        int count = 0;
        if (!link.isBelow()) {
            count = circle.find(frame.list(upward, user), found);
            setRow(place * circle.words, count);
        }
        if (!link.isAbove()) {
            if (link.isBelow() || downward != upward) {
                count = circle.find(frame.list(downward, user), found);
            }
            int words = circle.words;
            for (int i = 0; i < count; i++) {
                bits[found[i] * words + (place >> 6)] |= 1L << place;
            }
        }
    }

    private int spareRow(int user) {
        int row = circle.members.length * circle.words;
        Arrays.fill(bits, row, row + circle.words, 0);
        setRow(row, circle.find(frame.list(whole, user), found));
        return row;
    }

    private void setRow(int row, int count) {
        for (int i = 0; i < count; i++) {
            bits[row + (found[i] >> 6)] |= 1L << found[i];
        }
    }
}
