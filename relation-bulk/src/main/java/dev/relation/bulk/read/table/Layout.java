package dev.relation.bulk.read.table;

import dev.relation.bulk.stage.BulkException;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** How the rows of one table become facts. */
public final class Layout {
    private static final List<Kind> KINDS = List.of(Kind.values());

    /** With fewer good rows than one in so many, the input is wrong, and not just some of its rows. */
    private static final int HOPELESS = 20;

    private final Table table;
    private final List<Row> sample;
    private final Columns columns;
    private final Kind defaultKind;
    private final boolean bothWays;
    private final int user;
    private final int other;
    private final int kind;
    private final int time;
    private final Times times;

    /** Throws a {@link BulkException} that names the option to give, rather than guess. */
    public Layout(Table table, List<Row> sample, ReadOptions options) {
        this.table = table;
        this.sample = sample;
        columns = new Columns(table.header(), sample, options);
        defaultKind = Objects.requireNonNullElse(options.kind(), Kind.FOLLOW);
        bothWays = options.undirected() || table.symmetric();
        kind = columns.kind();
        List<Integer> users = columns.users(bothWays);
        if (users.size() == 2) {
            columns.requireNoState(kind);
        }
        user = users.getFirst();
        other = users.size() == 2 ? users.getLast() : Columns.NONE;
        time = users.size() == 2 ? columns.time(users) : Columns.NONE;
        times = new Times(options, sample.stream().map(row -> row.cell(time)).toList());
    }

    public boolean bothWays() {
        return bothWays;
    }

    /** Throws an illegal argument that says why, if the row holds no fact. */
    public Fact factOf(Row row) {
        return factOf(row, time);
    }

    /** Throws a {@link BulkException} if next to none of the first rows has its ids. */
    public void requireIds() {
        int good = 0;
        String fault = "";
        for (Row row : sample.reversed()) {
            try {
                factOf(row, Columns.NONE);
                good++;
            } catch (IllegalArgumentException bad) {
                fault = "line %d: %s".formatted(row.line(), bad.getMessage());
            }
        }
        if (good * HOPELESS < sample.size()) {
            throw new BulkException(
                    ("%d of the first %d rows can be read; %s. If the ids are names, map them to numbers"
                                    + " first. If they are in other columns, give --columns")
                            .formatted(good, sample.size(), fault));
        }
    }

    /** The choices made, for the user to check. */
    public String describe() {
        Header header = table.header();
        var parts = new ArrayList<String>();
        parts.add(table.format());
        String verb = kind == Columns.NONE ? defaultKind.label() + "s" : "acts on";
        parts.add(
                other == Columns.NONE
                        ? header.label(user) + " is " + defaultKind.label()
                        : "%s %s %s%s"
                                .formatted(
                                        header.label(user), verb, header.label(other), bothWays ? ", both ways" : ""));
        if (kind != Columns.NONE) {
            parts.add("kinds in " + header.label(kind));
        }
        parts.add(sample.stream()
                .map(row -> row.cell(time))
                .filter(cell -> !Times.isAbsent(cell))
                .findFirst()
                .map(example -> "times in " + header.label(time) + ", " + times.describe(example))
                .orElse(time == Columns.NONE ? "no times" : "no times in the first rows"));
        String ignored = columns.filled()
                .filter(column -> !List.of(user, other, kind, time).contains(column))
                .limit(10)
                .map(header::label)
                .collect(Collectors.joining(", "));
        if (!ignored.isEmpty()) {
            parts.add("ignoring " + ignored);
        }
        return String.join("; ", parts);
    }

    private Fact factOf(Row row, int timeColumn) {
        if (row.fault() != null) {
            throw new IllegalArgumentException(row.fault());
        }
        Kind rowKind = kind == Columns.NONE ? defaultKind : kindOf(row.cell(kind));
        if (!rowKind.isPair()) {
            return Fact.about(rowKind, id(row, user));
        }
        long since = timeColumn == Columns.NONE ? Fact.NO_TIME : times.parse(row.cell(timeColumn), row.line());
        return new Fact(rowKind, id(row, user), id(row, other), since);
    }

    private static long id(Row row, int column) {
        if (column >= row.width()) {
            throw new IllegalArgumentException("expected " + (column + 1) + " columns, found " + row.width());
        }
        return UserIds.parse(row.cells().get(column));
    }

    private static Kind kindOf(String text) {
        for (Kind known : KINDS) {
            if (known.label().equalsIgnoreCase(text)) {
                return known;
            }
        }
        throw new IllegalArgumentException("'%s' is not a kind (%s)"
                .formatted(Row.excerpt(text), KINDS.stream().map(Kind::label).collect(Collectors.joining(", "))));
    }
}
