package dev.relation.bulk.read.source;

import dev.relation.bulk.read.table.Header;
import dev.relation.bulk.stage.BulkException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the opening comments of a Matrix Market, KONECT or SNAP file declare.
 *
 * @param header the columns that the format prescribes, if it does
 * @param rows how many rows should follow, or zero if that is not said
 */
record Banner(Style style, Header header, boolean symmetric, long rows) {
    enum Style {
        MATRIX_MARKET,
        KONECT,
        PLAIN
    }

    private static final Pattern MATRIX =
            Pattern.compile("%+ ?matrixmarket\\s+matrix\\s+(\\w+)(?:\\s+\\w+\\s+([\\w-]+))?");
    private static final Pattern KONECT =
            Pattern.compile("%\\s*(sym|asym|bip)(?:\\h+[\\w-]+)?\\h*(?:\\n%\\h*(\\d{1,18})\\b|\\n|$)");
    private static final Pattern SNAP = Pattern.compile("(?m)^#\\s*nodes:\\s*\\d+\\s+edges:\\s*(\\d{1,18})\\b");

    /** Given columns show that the user knows what a bipartite file holds. */
    static Banner of(List<String> head, boolean columnsAreGiven) {
        String text = String.join("\n", head.subList(0, Math.min(head.size(), 50)))
                .strip()
                .toLowerCase(Locale.ROOT);
        Matcher matrix = MATRIX.matcher(text);
        if (matrix.lookingAt()) {
            if (!matrix.group(1).equals("coordinate")) {
                throw new BulkException("it is a dense Matrix Market array. Only the coordinate format lists edges");
            }
            boolean symmetric = matrix.group(2) != null && !matrix.group(2).equals("general");
            return new Banner(Style.MATRIX_MARKET, new Header(List.of("from", "to", "value", "value")), symmetric, 0);
        }
        Matcher konect = KONECT.matcher(text);
        if (konect.lookingAt()) {
            if (konect.group(1).equals("bip") && !columnsAreGiven) {
                throw new BulkException("it is a bipartite KONECT graph, whose two columns number different things."
                        + " To take both for user ids, give --columns 1,2");
            }
            return new Banner(
                    Style.KONECT,
                    new Header(List.of("from", "to", "weight", "time")),
                    konect.group(1).equals("sym"),
                    konect.group(2) == null ? 0 : Long.parseLong(konect.group(2)));
        }
        Matcher snap = SNAP.matcher(text);
        return new Banner(Style.PLAIN, Header.NONE, false, snap.find() ? Long.parseLong(snap.group(1)) : 0);
    }
}
