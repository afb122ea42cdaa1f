package dev.relation.match.search;

import static dev.relation.match.plan.Techniques.SKEW;

import dev.relation.match.pattern.Tie;
import dev.relation.match.plan.Candidates;
import java.util.HashMap;
import java.util.Map;

/** A list of the start user's, with each member's place in it marked, so that its subsets can be bitmaps. */
final class Circle extends Neighbours {
    /** For each user, one more than their place, or 0. */
    final int[] places;

    /** After {@link #open}: the members, the words of a bitmap, and whether bitmaps are used. */
    int[] members = new int[0];

    int words;
    boolean isSmall;

    private final int bitmapUsers;
    private final Map<Tie, Triangles> triangles = new HashMap<>();
    private long openedAt;

    Circle(Frame frame, Candidates plan, int bitmapUsers) {
        super(frame, plan);
        this.bitmapUsers = bitmapUsers;
        places = new int[frame.cache.users()];
    }

    Triangles triangles(Tie link) {
        return triangles.computeIfAbsent(link, _ -> new Triangles(this, link));
    }

    void open() {
        if (openedAt != frame.turns[0]) {
            mark();
        }
    }

    /** How many of the list are members. */
    int count(int[] list) {
        if (list.length / SKEW > members.length) {
            return Sorted.intersect(members, 0, members.length, list, null);
        }
        int count = 0;
        for (int user : list) {
            count += -places[user] >>> 31;
        }
        return count;
    }

    /** Writes the places of those of the list who are members, and gives their number. It needs room for one more. */
    int find(int[] list, int[] out) {
        int count = 0;
        if (list.length / SKEW > members.length) {
            count = Sorted.intersect(members, 0, members.length, list, out);
            for (int i = 0; i < count; i++) {
                out[i] = places[out[i]] - 1;
            }
            return count;
        }
        // With no branch, which would be a coin toss.
        for (int user : list) {
            int place = places[user];
            out[count] = place - 1;
            count += -place >>> 31;
        }
        return count;
    }

    private void mark() {
        for (int member : members) {
            places[member] = 0;
        }
        load();
        members = users;
        for (int i = 0; i < members.length; i++) {
            places[members[i]] = i + 1;
        }
        words = members.length / Long.SIZE + 1;
        isSmall = members.length < bitmapUsers;
        openedAt = frame.turns[0];
    }
}
