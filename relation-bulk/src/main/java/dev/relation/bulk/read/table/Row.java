package dev.relation.bulk.read.table;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row that is not blank.
 *
 * @param line its line in a text, or else its place among the rows, from 1
 * @param fault why it could not be split into cells, if so
 */
public record Row(long line, List<String> cells, @Nullable String fault) {
    public Row(long line, List<String> cells) {
        this(line, cells, null);
    }

    /** Text from a file, made short and harmless enough for a terminal. */
    public static String excerpt(String text) {
        return CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(text, 80, "..."), '?');
    }

    public String excerpt() {
        return excerpt(String.join(" | ", cells));
    }

    public int width() {
        return cells.size();
    }

    /** Empty where the row has no such column. */
    public String cell(int column) {
        return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }
}
