package dev.relation.core.edge;

/**
 * All that is stored about an ordered pair.
 *
 * @param version the sequence number of {@code pair.from()} at the last change, or 0 if there is no row
 */
public record Edge(Pair pair, long version, Link link, Marks marks) {
    /** An edge that has no row. */
    public static Edge absent(Pair pair) {
        return new Edge(pair, 0, Link.NONE, Marks.NONE);
    }
}
