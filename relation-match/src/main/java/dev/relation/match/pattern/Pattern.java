package dev.relation.match.pattern;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A connected shape whose vertices have names. */
public record Pattern(Shape shape, List<String> names) {
    private static final List<String> LETTERS = List.of("a", "b", "c", "d", "e", "f", "g", "h");

    /**
     * Reads a name such as {@code triangle}, or edges such as {@code a-b,b>c}.
     *
     * @throws IllegalArgumentException with a message that points at the fault
     */
    public static Pattern parse(String text) {
        return new PatternReader(text).read();
    }

    public static Pattern lettered(Shape shape) {
        return new Pattern(shape, LETTERS.subList(0, shape.size()));
    }

    /** Every connected, undirected, induced pattern of this many vertices, by number of edges. */
    public static List<Pattern> motifs(int size) {
        Set<Shape> shapes = new LinkedHashSet<>(List.of(Shape.of(size)));
        for (var open = new ArrayDeque<>(shapes); !open.isEmpty(); ) {
            Shape shape = open.remove();
            for (int u = 0; u < size; u++) {
                for (int v = u + 1; v < size; v++) {
                    Shape denser = shape.with(u, v, Tie.LINK);
                    if (shapes.add(denser)) {
                        open.add(denser);
                    }
                }
            }
        }
        return shapes.stream()
                .filter(shape -> shape.isConnected(shape.vertices()))
                .map(shape -> lettered(shape).induced())
                .toList();
    }

    /** Matches only where the users have no other follow among them. */
    public Pattern induced() {
        return new Pattern(shape.map(Tie::induced), names);
    }

    /** The edges, as they are typed. */
    public String edges() {
        var edges = new ArrayList<String>();
        for (int u = 0; u < shape.size(); u++) {
            for (int v = u + 1; v < shape.size(); v++) {
                boolean out = shape.tie(u, v).implies(Tie.FOLLOWS);
                boolean in = shape.tie(v, u).implies(Tie.FOLLOWS);
                if (out || (!in && shape.tie(u, v).isLink())) {
                    edges.add(names.get(u) + (out ? ">" : "-") + names.get(v));
                }
                if (in) {
                    edges.add(names.get(v) + ">" + names.get(u));
                }
            }
        }
        return String.join(",", edges);
    }
}
