package dev.relation.bulk.read.table;

import com.google.common.primitives.Ints;
import dev.relation.bulk.stage.BulkException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses columns, counted from 0: by the options, then the header, then the first rows. In doubt it throws. */
final class Columns {
    static final int NONE = -1;

    private final Header header;
    private final List<Row> sample;
    private final ReadOptions options;
    private final int width;

    Columns(Header header, List<Row> sample, ReadOptions options) {
        this.header = header;
        this.sample = sample;
        this.options = options;
        width = Math.max(
                header.names().size(),
                sample.stream().mapToInt(Row::width).max().orElse(0));
    }

    /** The column of the user who acts and, if the input has pairs, of the other. */
    List<Integer> users(boolean bothWays) {
        if (!options.columns().isEmpty()) {
            List<Integer> given = options.columns().stream()
                    .map(name -> given("--columns", name))
                    .toList();
            if (given.contains(NONE) || given.stream().distinct().count() < given.size()) {
                throw new BulkException("--columns must name a column of its own for each user");
            }
            return given;
        }
        List<Integer> filled = filled().toList();
        if (options.ids() == 1) {
            if (filled.size() > 1) {
                throw new BulkException("there are several columns, and every row would count whatever they say. If"
                        + " that is right, give the user's column, as in --columns 1");
            }
            return filled.isEmpty() ? List.of(0) : filled;
        }
        if (header.givesDirection()) {
            List<Integer> from = holdingIds(header.end(Role.FROM));
            List<Integer> to = holdingIds(header.end(Role.TO));
            if (from.size() == 1 && to.size() == 1) {
                return List.of(from.getFirst(), to.getFirst());
            }
        }
        if (header.names().isEmpty()) {
            return filled.size() < 2 ? List.of(0, 1) : filled.subList(0, 2);
        }
        List<Integer> ids =
                filled.stream().filter(column -> mostly(column, UserIds::isId)).toList();
        if (bothWays && ids.size() == 2) {
            return ids;
        }
        throw new BulkException(("cannot tell from '%s' who follows whom. Give the follower's column and then that of"
                        + " the followed, by name or number, as in --columns 1,2 or --columns 2,1")
                .formatted(header));
    }

    int kind() {
        int column = options.kindColumn() != null
                ? given("--kind-column", options.kindColumn())
                : header.columnsOf(Role.KIND).stream().findFirst().orElse(NONE);
        if (column != NONE && options.kind() != null) {
            throw new BulkException("both --kind and %s give the kind. Leave out --kind, or add --kind-column none"
                    .formatted(header.label(column)));
        }
        return column;
    }

    /** A row that was deleted, or a request that is pending, must not become a follow unnoticed. */
    void requireNoState(int kind) {
        for (int column : options.everyRow() ? List.<Integer>of() : header.columnsOf(Role.STATE)) {
            if (column != kind) {
                throw new BulkException(
                        header.label(column) + " may mark rows that do not count, such as deleted follows or"
                                + " pending requests. Filter those out, and then give --every-row");
            }
        }
    }

    int time(List<Integer> users) {
        if (options.timeColumn() != null) {
            int column = given("--time-column", options.timeColumn());
            if (users.contains(column)) {
                throw new BulkException(header.label(column) + " cannot hold both a user and the time");
            }
            return column;
        }
        List<Integer> named = Stream.of(Role.SINCE, Role.CREATED, Role.TIME)
                .map(role -> header.columnsOf(role).stream()
                        .filter(column -> !users.contains(column))
                        .toList())
                .filter(columns -> !columns.isEmpty())
                .findFirst()
                .orElse(List.of());
        List<Integer> candidates = !named.isEmpty()
                ? named
                : filled().filter(column -> !users.contains(column) && header.role(column) == Role.UNKNOWN)
                        .filter(column -> mostly(column, Times::looksLikeOne))
                        .toList();
        if (candidates.isEmpty()) {
            return NONE;
        }
        // A name that is not known, such as updated_at or birthday, may be that of any other time.
        if (candidates.size() > 1 || (named.isEmpty() && header.hasName(candidates.getFirst()))) {
            throw new BulkException("cannot tell whether %s is when the follow began. Give --time-column %d or none"
                    .formatted(
                            candidates.stream().map(header::label).collect(Collectors.joining(" or ")),
                            candidates.getFirst() + 1));
        }
        return candidates.getFirst();
    }

    /** The columns that have a value in the first rows. */
    Stream<Integer> filled() {
        return IntStream.range(0, width)
                .filter(column ->
                        sample.stream().anyMatch(row -> !row.cell(column).isEmpty()))
                .boxed();
    }

    private int given(String option, String name) {
        Integer number = Ints.tryParse(name);
        if (number != null && number >= 1 && number <= width) {
            return number - 1;
        }
        List<Integer> named = header.named(name);
        if (named.size() == 1) {
            return named.getFirst();
        }
        if (name.equalsIgnoreCase("none")) {
            return NONE;
        }
        throw new BulkException("%s %s is not one of its %d columns%s"
                .formatted(option, name, width, header.names().isEmpty() ? ", which have no names" : ": " + header));
    }

    /** Tells {@code follower_id} from a {@code source} that says web or app. */
    private List<Integer> holdingIds(List<Integer> columns) {
        return columns.size() == 1
                ? columns
                : columns.stream()
                        .filter(column -> mostly(column, UserIds::isId))
                        .toList();
    }

    private boolean mostly(int column, Predicate<String> test) {
        List<String> values = sample.stream()
                .map(row -> row.cell(column))
                .filter(cell -> !Times.isAbsent(cell))
                .toList();
        return !values.isEmpty() && 2 * values.stream().filter(test).count() >= values.size();
    }
}
