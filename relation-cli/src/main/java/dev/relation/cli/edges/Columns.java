package dev.relation.cli.edges;

import java.util.regex.Pattern;

/** Where, counting from 0, a row has the follower and the followed. */
public record Columns(int from, int to) {
    static final Columns FIRST_TWO = new Columns(0, 1);

    /** Reads FROM,TO, counting from 1. */
    public static Columns parse(String text) {
        var numbers = Pattern.compile("([1-9]\\d{0,3}), *([1-9]\\d{0,3})").matcher(text);
        if (!numbers.matches() || numbers.group(1).equals(numbers.group(2))) {
            throw new IllegalArgumentException("--columns takes two different numbers, such as 2,1, not " + text);
        }
        return new Columns(Integer.parseInt(numbers.group(1)) - 1, Integer.parseInt(numbers.group(2)) - 1);
    }

    /** Throws an illegal argument that says why, if the row holds no edge. */
    Edge edgeOf(Row row) {
        int needed = Math.max(from, to) + 1;
        if (row.width() < needed) {
            throw new IllegalArgumentException("expected " + needed + " columns, found " + row.width());
        }
        return new Edge(
                UserIds.parse(row.cells().get(from)), UserIds.parse(row.cells().get(to)));
    }
}
