package dev.relation.cli.edges;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** The rows of a file, read once and in order. The separator is the one that the top of the file uses. */
record Rows(char separator, Iterator<Row> iterator) {
    private static final int HEAD_CHARS = 1 << 16;
    private static final CharMatcher COMMENT = CharMatcher.anyOf("#%");
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\"'"));
    private static final Splitter WORDS =
            Splitter.on(CharMatcher.whitespace()).trimResults(PADDING).omitEmptyStrings();

    static Rows of(InputStream bytes) throws IOException {
        var input = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
                .get();
        var text = new BufferedReader(
                new InputStreamReader(input, Charset.forName(input.hasBOM() ? input.getBOMCharsetName() : "UTF-8")));
        var buffer = new char[HEAD_CHARS];
        text.mark(HEAD_CHARS + 1);
        List<String> head =
                new String(buffer, 0, IOUtils.read(text, buffer)).lines().toList();
        text.reset();

        char separator = separator(head);
        CsvReader<CsvRecord> csv = CsvReader.builder()
                .fieldSeparator(separator)
                .commentStrategy(CommentStrategy.READ)
                .commentCharacter(head.stream().anyMatch(line -> line.startsWith("%")) ? '%' : '#')
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(!Character.isWhitespace(separator))
                .allowUnclosedQuote(false)
                .ofCsvRecord(text);
        Stream<Row> rows = csv.stream().map(record -> row(record, separator));
        return new Rows(separator, rows.filter(row -> row.width() > 0).iterator());
    }

    /** Whether prose, such as a title, falls apart into cells too. */
    boolean areSpaced() {
        return separator == ' ';
    }

    /** A comma comes last, since it may stand inside the numbers of a file that uses one of the others. */
    private static char separator(List<String> head) {
        List<String> data = head.stream()
                .map(String::strip)
                .filter(line -> CharMatcher.inRange('0', '9').matchesAnyOf(line) && COMMENT.indexIn(line) != 0)
                .map(line -> line.replaceAll("\"[^\"]*\"", ""))
                .toList();
        if (data.isEmpty()) {
            return ',';
        }
        return Stream.of('\t', ';', '|', ',')
                .filter(mark -> 2
                                * data.stream()
                                        .filter(line -> line.indexOf(mark) >= 0)
                                        .count()
                        >= data.size())
                .findFirst()
                .orElse(' ');
    }

    private static Row row(CsvRecord record, char separator) {
        long line = record.getStartingLineNumber();
        List<String> fields = record.getFields();
        String joined = PADDING.trimFrom(String.join(" ", fields));
        if (record.isComment() || COMMENT.indexIn(joined) == 0) {
            String words = CharMatcher.anyOf(",;|").replaceFrom(COMMENT.trimLeadingFrom(joined), ' ');
            return new Row(line, WORDS.splitToList(words), true);
        }
        // Spaces and tabs look alike, so one file may well have both.
        if (separator == ' ' || (separator == '\t' && fields.size() == 1) || joined.isEmpty()) {
            return new Row(line, WORDS.splitToList(joined), false);
        }
        return new Row(line, fields.stream().map(PADDING::trimFrom).toList(), false);
    }
}
