package dev.relation.match.graph;

import dev.relation.match.pattern.Tie;
import java.util.Arrays;
import java.util.List;

/**
 * What the planner knows of a graph. An entry of a list is of one of six kinds, by the state of the pair and by which of
 * the two ranks higher. How many of each kind a user has, and how those numbers go together, tells the lists of a fan
 * from those of a celebrity.
 */
public final class Profile {
    private static final int KINDS = 6;
    private static final int SAMPLE = 500;
    private static final int BUSIEST = 1000;

    private final int users;
    private final long[] entries = new long[KINDS];

    /** For each two kinds, the sum over users of the product of their numbers. */
    private final double[] products = new double[KINDS * KINDS];

    private final double closing;
    private final List<Integer> busiest;

    Profile(int[][] records) {
        users = records.length;
        for (int user = 0; user < users; user++) {
            add(user, records[user]);
        }
        closing = sampleClosing(records, 1 + links() / SAMPLE);
        busiest = Arrays.asList(records).reversed().stream()
                .limit(BUSIEST)
                .map(Profile::degree)
                .toList();
    }

    public int users() {
        return users;
    }

    /** How many pairs of users have a follow either way. */
    private long links() {
        return Arrays.stream(entries).sum() / 2;
    }

    /** The length of all lists of this link together. */
    public double entries(Tie link) {
        double sum = 0;
        for (int left = kinds(link); left != 0; left &= left - 1) {
            sum += (double) entries[Integer.numberOfTrailingZeros(left)];
        }
        return sum;
    }

    /** The sum over users of the product of the lengths of two of their lists. */
    public double wedges(Tie one, Tie other) {
        double sum = 0;
        int others = kinds(other);
        for (int left = kinds(one); left != 0; left &= left - 1) {
            for (int right = others; right != 0; right &= right - 1) {
                sum += products[Integer.numberOfTrailingZeros(left) * KINDS + Integer.numberOfTrailingZeros(right)];
            }
        }
        return sum;
    }

    /** Of the neighbours of a link's lower end, the share that its higher end has too. */
    public double closing() {
        return closing;
    }

    /** The highest degrees, descending. */
    public List<Integer> busiest() {
        return busiest;
    }

    private static int kind(int state, boolean isAbove) {
        return state - 1 + (isAbove ? KINDS / 2 : 0);
    }

    private static int kinds(Tie link) {
        int kinds = 0;
        for (int state = Tie.OUT; state <= Tie.OUT + Tie.IN; state++) {
            if (link.allows(state)) {
                kinds |= (link.isAbove() ? 0 : 1 << kind(state, false)) | (link.isBelow() ? 0 : 1 << kind(state, true));
            }
        }
        return kinds;
    }

    private void add(int user, int[] record) {
        long[] own = new long[KINDS];
        for (int i = Records.HEAD; i < record.length; i++) {
            own[kind(Records.state(record[i]), Records.neighbour(record[i]) > user)]++;
        }
        for (int one = 0; one < KINDS; one++) {
            entries[one] += own[one];
            for (int other = 0; other < KINDS; other++) {
                products[one * KINDS + other] += (double) (own[one] * own[other]);
            }
        }
    }

    private static double sampleClosing(int[][] records, long stride) {
        long seen = 0;
        double shared = 0;
        double sampled = 1;
        for (int user = 0; user < records.length; user++) {
            int[] record = records[user];
            for (int i = firstFrom(record, user); i < record.length; i++) {
                if (seen++ % stride == 0) {
                    shared += shared(record, records[Records.neighbour(record[i])]);
                    sampled += degree(record);
                }
            }
        }
        return shared / sampled;
    }

    private static int shared(int[] few, int[] many) {
        int shared = 0;
        for (int i = Records.HEAD; i < few.length; i++) {
            int neighbour = Records.neighbour(few[i]);
            int at = firstFrom(many, neighbour);
            shared += at < many.length && Records.neighbour(many[at]) == neighbour ? 1 : 0;
        }
        return shared;
    }

    /** No entry has the state 0, so the search never finds its key. */
    private static int firstFrom(int[] record, int neighbour) {
        return ~Arrays.binarySearch(record, Records.HEAD, record.length, Records.entry(neighbour, 0));
    }

    private static int degree(int[] record) {
        return record.length - Records.HEAD;
    }
}
