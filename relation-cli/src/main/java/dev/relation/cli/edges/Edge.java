package dev.relation.cli.edges;

/** User {@code from} follows user {@code to}. */
public record Edge(long from, long to) {
    public Edge reversed() {
        return new Edge(to, from);
    }

    public boolean isSelfLoop() {
        return from == to;
    }
}
