package dev.relation.bench.report;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Text in columns, with numbers to the right. */
public final class Table {
    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... headings) {
        add(headings);
    }

    public void add(String... cells) {
        rows.add(List.of(cells));
    }

    /** Empty if it has only headings. */
    public String text() {
        return rows.size() == 1 ? "" : rows.stream().map(this::line).collect(Collectors.joining("\n"));
    }

    private String line(List<String> row) {
        return IntStream.range(0, row.size())
                .mapToObj(column -> pad(row.get(column), column))
                .collect(Collectors.joining("  "))
                .stripTrailing();
    }

    private String pad(String cell, int column) {
        int width =
                rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
        boolean numbers = rows.stream().skip(1).allMatch(row -> row.get(column).matches("(\\d.*)?"));
        return numbers ? Strings.padStart(cell, width, ' ') : Strings.padEnd(cell, width, ' ');
    }
}
