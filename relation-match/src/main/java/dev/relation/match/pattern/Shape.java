package dev.relation.match.pattern;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Vertices from 0, with a tie between each two. A set of vertices is a bit mask. Shapes are equal if they are
 * isomorphic, so a map keyed by them merges like terms.
 */
public final class Shape {
    public static final int MAX_VERTICES = 8;

    private final int size;
    private final boolean pinned;
    private final byte[] ties;

    /** A number for each vertex that any isomorphism keeps. */
    private final int[] colours;

    private Shape(int size, boolean pinned, byte[] ties) {
        this.size = size;
        this.pinned = pinned;
        this.ties = ties;
        colours = new int[size];
        for (int u = 0; u < size; u++) {
            colours[u] = pinned && u == 0 ? 1 : 0;
            for (int v = 0; v < size; v++) {
                colours[u] += HashCommon.murmurHash3((int) ties[u * size + v]);
            }
        }
    }

    /** With every tie free. */
    public static Shape of(int size) {
        return new Shape(size, false, free(size));
    }

    public int size() {
        return size;
    }

    public int vertices() {
        return (1 << size) - 1;
    }

    /** Whether vertex 0 stands for a given user, so that no symmetry may move it. */
    public boolean isPinned() {
        return pinned;
    }

    public Tie tie(int from, int to) {
        return new Tie(ties[from * size + to]);
    }

    /** With this tie in place of the one that was there. */
    public Shape with(int from, int to, Tie tie) {
        byte[] changed = ties.clone();
        put(changed, size, from, to, tie);
        return new Shape(size, pinned, changed);
    }

    /** Also demands the tie from this vertex to each of the others in the set. */
    public Shape demanding(int from, int set, Tie tie) {
        byte[] changed = ties.clone();
        for (int to : members(set & ~(1 << from))) {
            put(changed, size, from, to, tie(from, to).and(tie));
        }
        return new Shape(size, pinned, changed);
    }

    public Shape map(UnaryOperator<Tie> change) {
        byte[] changed = ties.clone();
        for (int u = 0; u < size; u++) {
            for (int v = 0; v < u; v++) {
                put(changed, size, u, v, change.apply(tie(u, v)));
            }
        }
        return new Shape(size, pinned, changed);
    }

    /** Makes each vertex the one that the array names, and one of several. Absent if their ties cannot all hold. */
    public Optional<Shape> merged(int[] image, int newSize) {
        byte[] merged = free(newSize);
        for (int u = 0; u < size; u++) {
            for (int v = 0; v < u; v++) {
                if (image[u] != image[v]) {
                    Tie both = tie(u, v).and(new Tie(merged[image[u] * newSize + image[v]]));
                    if (both.isImpossible()) {
                        return Optional.empty();
                    }
                    put(merged, newSize, image[u], image[v], both);
                }
            }
        }
        return Optional.of(new Shape(newSize, pinned, merged));
    }

    public Shape pinning(int vertex) {
        int[] image = members(vertices());
        image[vertex] = 0;
        image[0] = vertex;
        return new Shape(size, true, merged(image, size).orElseThrow().ties);
    }

    /** What can be reached from the lowest vertex of the set without leaving it, along ties of this kind. */
    public int component(int set, Predicate<Tie> joins) {
        int reached = Integer.lowestOneBit(set);
        for (int open = reached; open != 0; ) {
            int from = Integer.numberOfTrailingZeros(open);
            open &= open - 1;
            for (int to = 0; to < size; to++) {
                if (has(set & ~reached, to) && joins.test(tie(from, to))) {
                    reached |= 1 << to;
                    open |= 1 << to;
                }
            }
        }
        return reached;
    }

    public boolean isConnected(int set) {
        return component(set, Tie::isLink) == set;
    }

    /** Whether some two vertices of the set have a tie of this kind. */
    public boolean hasTie(int set, Predicate<Tie> kind) {
        for (int u : members(set)) {
            for (int v : members(set & ((1 << u) - 1))) {
                if (kind.test(tie(u, v))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Where the symmetries that move only vertices of the set can take this one. */
    public int orbit(int vertex, int set) {
        int orbit = 1 << vertex;
        for (int other = 0; other < size; other++) {
            if (other != vertex && has(set, other) && colours[other] == colours[vertex]) {
                int[] allowed = new int[size];
                for (int v = 0; v < size; v++) {
                    allowed[v] = v == vertex ? 1 << other : has(set, v) ? set & ~(1 << other) : 1 << v;
                }
                orbit |= mapsTo(this, allowed, new int[size], 0, 0) ? 1 << other : 0;
            }
        }
        return orbit;
    }

    /** The orbits of all vertices. */
    public List<Integer> orbits() {
        var orbits = new ArrayList<Integer>();
        for (int left = vertices(); left != 0; left &= ~orbits.getLast()) {
            orbits.add(orbit(Integer.numberOfTrailingZeros(left), vertices()));
        }
        return orbits;
    }

    public int symmetries() {
        int count = 1;
        for (int vertex = 0; vertex < size; vertex++) {
            count *= Integer.bitCount(orbit(vertex, vertices() >> vertex << vertex));
        }
        return count;
    }

    public static int[] members(int set) {
        int[] members = new int[Integer.bitCount(set)];
        for (int i = 0, left = set; left != 0; i++, left &= left - 1) {
            members[i] = Integer.numberOfTrailingZeros(left);
        }
        return members;
    }

    public static boolean has(int set, int vertex) {
        return (set >> vertex & 1) != 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Shape shape) || shape.size != size || shape.pinned != pinned) {
            return false;
        }
        int[] allowed = new int[size];
        Arrays.fill(allowed, vertices());
        allowed[0] = pinned ? 1 : allowed[0];
        return mapsTo(shape, allowed, new int[size], 0, 0);
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int u = 0; u < size; u++) {
            for (int v = 0; v < size; v++) {
                hash += HashCommon.murmurHash3(31 * (31 * colours[u] + colours[v]) + ties[u * size + v]);
            }
        }
        return hash;
    }

    /** Whether the images of the vertices before this one can be completed to an isomorphism. */
    private boolean mapsTo(Shape other, int[] allowed, int[] image, int vertex, int used) {
        if (vertex == size) {
            return true;
        }
        for (int left = allowed[vertex] & ~used; left != 0; left &= left - 1) {
            int target = Integer.numberOfTrailingZeros(left);
            boolean fits = colours[vertex] == other.colours[target];
            for (int earlier = 0; fits && earlier < vertex; earlier++) {
                fits = ties[vertex * size + earlier] == other.ties[target * size + image[earlier]];
            }
            image[vertex] = target;
            if (fits && mapsTo(other, allowed, image, vertex + 1, used | 1 << target)) {
                return true;
            }
        }
        return false;
    }

    private static byte[] free(int size) {
        byte[] ties = new byte[size * size];
        Arrays.fill(ties, (byte) Tie.FREE.bits());
        return ties;
    }

    private static void put(byte[] ties, int size, int from, int to, Tie tie) {
        ties[from * size + to] = (byte) tie.bits();
        ties[to * size + from] = (byte) tie.reversed().bits();
    }
}
