package dev.relation.cli.edges;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.List;

/** A row that is not blank. The cells of a comment are its words. */
record Row(long line, List<String> cells, boolean comment) {
    /** Text from a file, made short and harmless enough for a terminal. */
    static String excerpt(String text) {
        return CharMatcher.javaIsoControl().replaceFrom(Ascii.truncate(text, 80, "..."), '?');
    }

    String excerpt() {
        return excerpt(String.join(" | ", cells));
    }

    int width() {
        return cells.size();
    }

    long ids() {
        return cells.stream().filter(UserIds::isId).count();
    }
}
