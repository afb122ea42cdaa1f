package dev.relation.mysql.mapper;

import com.google.common.base.Strings;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HexFormat;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows of whole numbers, which a statement takes as text: that is far cheaper than thousands of parameters, and safe
 * because nothing but digits can get in. There must be at least one row. A busy statement with no other parameters is
 * best not prepared, since the driver would scan all of this text for some.
 */
public final class Tuples {
    /** Stands for SQL's NULL. */
    public static final long NULL = Long.MIN_VALUE;

    private final String text;

    private <T> Tuples(Collection<T> items, String open, Function<T, long[]> row, Function<T, String> end) {
        var built = new StringBuilder();
        for (T item : items) {
            String before = built.isEmpty() ? open : "," + open;
            for (long value : row.apply(item)) {
                built.append(before);
                if (value == NULL) {
                    built.append("NULL");
                } else {
                    built.append(value);
                }
                before = ",";
            }
            built.append(end.apply(item));
        }
        text = built.toString();
    }

    /** For {@code IN} and {@code INSERT}. */
    public static <T> Tuples of(Collection<T> items, Function<T, long[]> row) {
        return new Tuples(items, "(", row, _ -> ")");
    }

    /** The same with a text for the last column, which goes as hexadecimal digits. */
    public static <T> Tuples withText(
            Collection<T> items, Function<T, long[]> row, Function<T, @Nullable String> text) {
        return new Tuples(
                items,
                "(",
                row,
                item -> ",X'"
                        + HexFormat.of()
                                .formatHex(Strings.nullToEmpty(text.apply(item)).getBytes(StandardCharsets.UTF_8))
                        + "')");
    }

    public static Tuples ids(Collection<Long> ids) {
        return of(ids, id -> new long[] {id});
    }

    /** For a {@code VALUES} table. */
    public static Tuples idRows(Collection<Long> ids) {
        return new Tuples(ids, "ROW(", id -> new long[] {id}, _ -> ")");
    }

    /** The primary keys of the pairs in the table of one side. */
    public static Tuples keys(Collection<Pair> pairs, Side side) {
        return of(pairs, pair -> new long[] {pair.owner(side), pair.other(side)});
    }

    public static long bit(boolean flag) {
        return flag ? 1 : 0;
    }

    @Override
    public String toString() {
        return text;
    }
}
