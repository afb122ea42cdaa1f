package dev.relation.cli.edges;

import dev.relation.cli.shell.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/** One pass over one file: tells titles from headers from data, and settles the direction before the first edge. */
final class Reading {
    private static final int MAX_PREAMBLE_ROWS = 1000;

    private final Path file;
    private final EdgeList list;
    private final Rows rows;
    private final Consumer<Edge> follows;
    private final Consumer<String> rejections;
    private Columns columns = Columns.FIRST_TWO;

    Reading(Path file, EdgeList list, Rows rows, Consumer<Edge> follows, Consumer<String> rejections) {
        this.file = file;
        this.list = list;
        this.rows = rows;
        this.follows = follows;
        this.rejections = rejections;
    }

    void run() {
        var preamble = new ArrayList<Row>();
        while (rows.iterator().hasNext() && preamble.size() < MAX_PREAMBLE_ROWS) {
            Row row = rows.iterator().next();
            if (isData(row) && row.ids() >= 2) {
                readPreamble(preamble, row.width());
                take(row);
                rows.iterator().forEachRemaining(next -> readRow(next, row.width()));
                return;
            }
            preamble.add(row);
        }
        boolean isEmpty = preamble.stream()
                .allMatch(row -> row.comment() || Header.of(row).columns().isPresent());
        if (!isEmpty || rows.iterator().hasNext()) {
            Row last = preamble.getLast();
            throw new Failure("%s: no row up to line %d has two user ids, which are digits only. That line has '%s'"
                    .formatted(file, last.line(), last.excerpt()));
        }
    }

    /** The header is the last row that names the columns. Text above it is a title, and text below it a bad row. */
    private void readPreamble(List<Row> preamble, int width) {
        Optional<Row> header = preamble.reversed().stream()
                .filter(row -> namedColumns(row, width).isPresent())
                .findFirst();
        if (header.isEmpty()) {
            preamble.reversed().forEach(row -> refuseIfDoubtful(row, width));
        }
        for (Row row : preamble) {
            boolean isBelowHeader =
                    header.filter(found -> row.line() >= found.line()).isPresent();
            if (isBelowHeader || (header.isEmpty() && isData(row))) {
                readRow(row, width);
            }
        }
    }

    /** A header may come again, and differently, where files were joined. */
    private void readRow(Row row, int width) {
        Optional<Columns> named = namedColumns(row, width);
        if (named.isPresent()) {
            columns = named.get();
        } else if (!row.comment()) {
            if (row.ids() == 0 && Header.of(row).speaksOfDirection()) {
                refuseIfDoubtful(row, width);
            }
            take(row);
        }
    }

    private void take(Row row) {
        Edge edge;
        try {
            edge = Objects.requireNonNullElse(list.columns(), columns).edgeOf(row);
        } catch (IllegalArgumentException noEdge) {
            rejections.accept(file + ":" + row.line() + ": " + noEdge.getMessage());
            return;
        }
        follows.accept(edge);
        if (list.undirected() && !edge.isSelfLoop()) {
            follows.accept(edge.reversed());
        }
    }

    private Optional<Columns> namedColumns(Row row, int width) {
        return isData(row) || isProse(row, width)
                ? Optional.empty()
                : Header.of(row).columns();
    }

    private void refuseIfDoubtful(Row row, int width) {
        boolean orderIsSettled = list.columns() != null || (list.undirected() && width == 2);
        if (!orderIsSettled && mayBeHeader(row, width)) {
            throw new Failure(("%s:%d: cannot tell from '%s' who follows whom. Give the follower's column and then that"
                            + " of the followed, as in --columns 1,2 or --columns 2,1")
                    .formatted(file, row.line(), row.excerpt()));
        }
    }

    private boolean mayBeHeader(Row row, int width) {
        if (isData(row) || row.cells().stream().filter(cell -> !cell.isEmpty()).count() < 2) {
            return false;
        }
        Header header = Header.of(row);
        if (isProse(row, width)) {
            return !row.comment() && header.columns().isPresent();
        }
        return header.speaksOfDirection() || (!row.comment() && (!rows.areSpaced() || row.width() == width));
    }

    /** More words than the data has columns, so their places mean nothing. */
    private boolean isProse(Row row, int width) {
        return (row.comment() || rows.areSpaced()) && row.width() > width;
    }

    /** Whether the row is meant as an edge, good or bad. Among words, only a leading number shows that. */
    private boolean isData(Row row) {
        return !row.comment() && (rows.areSpaced() ? UserIds.isId(row.cells().getFirst()) : row.ids() > 0);
    }
}
