package dev.relation.match.pattern;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;

/** Reads one pattern as it was typed. */
final class PatternReader {
    private static final int MAX_LENGTH = 1000;
    private static final String HOUSE = "a-b-c-d-e-a-d";

    /** The names q1 to q9 are those of the BENU paper. The planner sees only the edges. */
    private static final Map<String, String> NAMED = Map.ofEntries(
            entry("triangle", "a-b-c-a"),
            entry("square", "a-b-c-d-a"),
            entry("diamond", "a-b-c-a,b-d-c"),
            entry("clique4", "a-b-c-d-a-c,b-d"),
            entry("clique5", "a-b-c-d-e-a-c-e-b-d-a"),
            entry("house", HOUSE),
            entry("q1", HOUSE),
            entry("q2", "a-b-c-d-e-a,c-a-d"),
            entry("q3", "a-b-c-d-a,a-e-b,c-e-d"),
            entry("q4", "a-b-c-d-a-c,b-d-e-a"),
            entry("q5", "a-b-c-d-e-f-a,c-a-d,a-e"),
            entry("q6", "a-b-c-d-e-f-a,a-c-e-a"),
            entry("q7", "a-b-c-d-e-f-a,b-d-a-e"),
            entry("q8", "a-b-c-a-f-b,c-d-e-c-f-d,e-f"),
            entry("q9", "a-b-c-a-d-b,c-d-e-a-f-b,c-e-f-d"));

    private final String text;
    private final List<String> names = new ArrayList<>();
    private final List<Integer> firstSeen = new ArrayList<>();
    private Shape shape = Shape.of(Shape.MAX_VERTICES);
    private int at;

    PatternReader(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("a pattern has at most " + MAX_LENGTH + " characters");
        }
        this.text = NAMED.getOrDefault(text.strip().toLowerCase(Locale.ROOT), text);
    }

    Pattern read() {
        // 4-clique would pass for one edge.
        if (text.strip().matches("\\w+|\\d-\\p{L}{3,}|\\p{L}{3,}-\\d")) {
            throw new IllegalArgumentException(
                    "no pattern is named %s. Give edges, in quotes, such as 'a>b,b-c', or one of %s, motifs3, motifs4, motifs5"
                            .formatted(text.strip(), String.join(", ", new TreeSet<>(NAMED.keySet()))));
        }
        do {
            readChain();
        } while (take(','));
        if (at < text.length()) {
            throw fault(at, "expected a comma, or one of - > <");
        }
        int all = (1 << names.size()) - 1;
        int apart = Integer.numberOfTrailingZeros(all & ~shape.component(all, Tie::isLink));
        if (apart < names.size()) {
            throw fault(firstSeen.get(apart), "no edges lead from " + names.getFirst() + " to " + names.get(apart));
        }
        // The vertices that were never named have free ties, so merging them into the first changes nothing.
        int[] image = Arrays.copyOf(Shape.members(all), Shape.MAX_VERTICES);
        return new Pattern(shape.merged(image, names.size()).orElseThrow(), List.copyOf(names));
    }

    private void readChain() {
        int from = readVertex();
        Tie tie = readSign();
        if (tie.isFree()) {
            throw fault(at, "expected one of - > <");
        }
        for (; !tie.isFree(); tie = readSign()) {
            int to = readVertex();
            if (to == from) {
                throw fault(at - names.get(to).length(), "an edge needs two different vertices");
            }
            shape = shape.demanding(from, 1 << to, tie);
            from = to;
        }
    }

    private Tie readSign() {
        return take('-') ? Tie.LINK : take('>') ? Tie.FOLLOWS : take('<') ? Tie.FOLLOWS.reversed() : Tie.FREE;
    }

    private int readVertex() {
        skipSpaces();
        int start = at;
        while (at < text.length() && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '_')) {
            at++;
        }
        String name = text.substring(start, at);
        if (name.isEmpty()) {
            throw fault(start, "expected a vertex, named with letters or digits");
        }
        if (!names.contains(name)) {
            if (names.size() == Shape.MAX_VERTICES) {
                throw fault(start, "a pattern has at most " + Shape.MAX_VERTICES + " vertices");
            }
            names.add(name);
            firstSeen.add(start);
        }
        return names.indexOf(name);
    }

    private boolean take(char sign) {
        skipSpaces();
        boolean found = at < text.length() && text.charAt(at) == sign;
        at += found ? 1 : 0;
        return found;
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private IllegalArgumentException fault(int place, String reason) {
        return new IllegalArgumentException(
                "bad pattern: %s%n  %s%n  %s^".formatted(reason, text.replaceAll("\\p{Cc}", " "), " ".repeat(place)));
    }
}
