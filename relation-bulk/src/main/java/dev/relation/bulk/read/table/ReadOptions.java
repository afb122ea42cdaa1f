package dev.relation.bulk.read.table;

import dev.relation.bulk.stage.Kind;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the input. What is null or empty is found from the input itself. A column is given by its
 * name or its number from 1, and that of the time or the kind may be "none".
 *
 * @param columns the column of the user who acts and, unless the kind needs only that, of the other user
 * @param zone the zone of times that name none
 * @param undirected whether each row holds both ways
 * @param everyRow whether a column such as {@code status} is to be ignored
 */
public record ReadOptions(
        List<String> columns,
        @Nullable String timeColumn,
        @Nullable String kindColumn,
        @Nullable Kind kind,
        ZoneId zone,
        @Nullable DateOrder dateOrder,
        boolean undirected,
        boolean everyRow) {
    public static final ReadOptions DEFAULTS =
            new ReadOptions(List.of(), null, null, null, ZoneOffset.UTC, null, false, false);

    /** Whether 01/02/2024 is in February or in January. */
    public enum DateOrder {
        DMY,
        MDY
    }

    public ReadOptions {
        columns = columns.stream().map(String::strip).toList();
        int ids = idsOf(kind);
        if (!columns.isEmpty()
                && (columns.size() != ids || columns.stream().distinct().count() != ids)) {
            throw new IllegalArgumentException("--columns takes %s, not %s"
                    .formatted(
                            ids == 1 ? "one column for this kind" : "two different columns, such as 2,1 or fan,star",
                            String.join(",", columns)));
        }
    }

    /** How many user ids the input has to a row. */
    public int ids() {
        return idsOf(kind);
    }

    private static int idsOf(@Nullable Kind kind) {
        return kind == null || kind.isPair() ? 2 : 1;
    }
}
