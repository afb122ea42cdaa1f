package dev.relation.match.graph;

/**
 * Where each user's record is kept. A user is known by their rank, which rises with their degree.
 *
 * <p>A record is the two halves of the user's id, and then an entry for each neighbour, ascending: the neighbour's rank
 * times four, plus the state of the pair.
 */
public interface Records extends AutoCloseable {
    int HEAD = 2;
    int MAX_USERS = 1 << 29;

    int users();

    /** Of all records together, or a little more. */
    long bytes();

    /** For any thread. */
    int[] of(int user);

    @Override
    void close();

    static int entry(int neighbour, int state) {
        return neighbour << 2 | state;
    }

    static int neighbour(int entry) {
        return entry >> 2;
    }

    static int state(int entry) {
        return entry & 3;
    }

    static long id(int[] record) {
        return (long) record[0] << 32 | Integer.toUnsignedLong(record[1]);
    }
}
