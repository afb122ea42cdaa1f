package dev.relation.bulk.read.source;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.AbstractIterator;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.relation.bulk.read.table.Row;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines of delimited text that are not blank, split by the separator that the top of the text uses. */
final class Lines extends AbstractIterator<Line> {
    private static final CharMatcher COMMENT = CharMatcher.anyOf("#%");

    /** With the byte-order mark of a joined file, and the end mark of DOS. */
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\"'\uFEFF\032"));

    /** What database shells draw around a table. */
    private static final Pattern RULE = Pattern.compile("[-+= ]*(---|===)[-+= ]*|");

    private static final Splitter WORDS =
            Splitter.on(CharMatcher.whitespace()).trimResults(PADDING).omitEmptyStrings();
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#(N/A|NAME\\?|[A-Z/0]+!)");
    private static final Pattern CLOCK = Pattern.compile("\\d\\d?:\\d\\d.*");
    private static final Pattern AFTER_CLOCK = Pattern.compile("(?i)[ap]m|Z|UTC|GMT|[+-]\\d\\d:?\\d\\d");

    private final char separator;
    private final char commentMark;
    private final Iterator<CsvRecord> records;

    Lines(Text text) {
        separator = separator(text.head());
        commentMark = text.head().stream().anyMatch(line -> line.startsWith("%")) ? '%' : '#';
        records = CsvReader.builder()
                .fieldSeparator(separator)
                .commentStrategy(CommentStrategy.READ)
                .commentCharacter(commentMark)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                // This chooses a parser of half the speed.
                .trimWhitespacesAroundQuotes(padsQuotes(text.head(), separator))
                .allowUnclosedQuote(false)
                .ofCsvRecord(text)
                .iterator();
    }

    /** Whether prose, such as a title, falls apart into cells too. */
    boolean areSpaced() {
        return separator == ' ';
    }

    String format() {
        return switch (separator) {
            case ' ' -> "text separated by spaces";
            case '\t' -> "text separated by tabs";
            default -> "text separated by '" + separator + "'";
        };
    }

    @Override
    protected @Nullable Line computeNext() {
        while (records.hasNext()) {
            Line line = line(records.next());
            if (line.row().width() > 0) {
                return line;
            }
        }
        return endOfData();
    }

    /** A comma comes last, since it may stand inside the numbers of a file that uses one of the others. */
    private static char separator(List<String> head) {
        List<String> data = head.stream()
                .map(String::strip)
                .filter(line -> CharMatcher.inRange('0', '9').matchesAnyOf(line) && COMMENT.indexIn(line) != 0)
                .map(line -> line.replaceAll("\"[^\"]*\"", ""))
                .toList();
        List<String> telling = data.isEmpty()
                ? head.stream()
                        .filter(line -> !line.isBlank() && COMMENT.indexIn(line) != 0)
                        .toList()
                : data;
        return Stream.of('\t', ';', '|', ',')
                .filter(mark -> 2
                                * telling.stream()
                                        .filter(line -> line.indexOf(mark) >= 0)
                                        .count()
                        >= telling.size())
                .findFirst()
                .orElse(' ');
    }

    private static boolean padsQuotes(List<String> head, char separator) {
        var padded = Pattern.compile("(^|[%1$c])\\h+\"|\"\\h+($|[%1$c])".formatted(separator));
        return !Character.isWhitespace(separator) && head.stream().anyMatch(padded.asPredicate());
    }

    private Line line(CsvRecord record) {
        long number = record.getStartingLineNumber();
        List<String> fields = record.getFields();
        if (record.isComment()) {
            fields = Splitter.on(separator).splitToList(commentMark + fields.getFirst());
        } else if (areTidy(fields)) {
            return new Line(new Row(number, fields), false);
        }
        List<String> cells = new ArrayList<>(fields);
        cells.replaceAll(PADDING::trimFrom);
        String joined = PADDING.trimFrom(String.join(" ", cells));
        if (COMMENT.indexIn(joined) == 0 && !SPREADSHEET_ERROR.matcher(joined).lookingAt()) {
            return new Line(new Row(number, commentCells(cells, joined)), true);
        }
        if (RULE.matcher(joined).matches()) {
            return new Line(new Row(number, List.of()), false);
        }
        // Spaces and tabs look alike, so one file may well have both.
        boolean isSpaced = areSpaced() || (separator == '\t' && cells.size() == 1);
        return new Line(new Row(number, isSpaced ? words(joined) : cells), false);
    }

    /** Whether the fields can serve as they are, as those of nearly every row can. */
    private boolean areTidy(List<String> fields) {
        if (fields.size() < 2
                || fields.get(0).isEmpty()
                || !Character.isLetterOrDigit(fields.get(0).charAt(0))) {
            return false;
        }
        for (int column = 0; column < fields.size(); column++) {
            String field = fields.get(column);
            if (field.isEmpty() ? areSpaced() : !isTidy(field)) {
                return false;
            }
        }
        return true;
    }

    private boolean isTidy(String field) {
        return isInk(field.charAt(0))
                && isInk(field.charAt(field.length() - 1))
                && !(areSpaced() && (field.indexOf('\t') >= 0 || field.indexOf(':') >= 0));
    }

    private static boolean isInk(char c) {
        return c > '\'' && c <= '~';
    }

    /** The first cell is empty where the mark is a column's whole name, as in {@code #,from,to}. */
    private List<String> commentCells(List<String> cells, String joined) {
        if (areSpaced() || cells.size() == 1) {
            return WORDS.splitToList(CharMatcher.anyOf(",;|").replaceFrom(COMMENT.trimLeadingFrom(joined), ' '));
        }
        cells.set(0, PADDING.trimFrom(COMMENT.trimLeadingFrom(cells.getFirst())));
        return cells;
    }

    /** A date stays one cell with its time of day. */
    private static List<String> words(String text) {
        var words = new ArrayList<String>();
        boolean afterClock = false;
        for (String word : WORDS.split(text)) {
            afterClock = !words.isEmpty()
                    && ((word.indexOf(':') > 0 && CLOCK.matcher(word).matches())
                            || (afterClock && AFTER_CLOCK.matcher(word).matches()));
            words.add(afterClock ? words.removeLast() + " " + word : word);
        }
        return words;
    }
}
