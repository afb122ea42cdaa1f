package dev.relation.bulk.read.source;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.relation.bulk.read.table.Header;
import dev.relation.bulk.read.table.Row;
import dev.relation.bulk.read.table.Table;
import dev.relation.bulk.stage.BulkException;
import java.io.BufferedReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** One JSON object to a line. The keys are the columns, and a key that first comes late starts a new table. */
final class JsonLines {
    private static final JsonFactory JSON = new JsonFactory();
    private static final int MAX_KEYS = 1000;

    /** Without fields if the line is not one JSON object. */
    private record Entry(long line, String text, @Nullable Map<String, String> fields) {}

    private final Text text;
    private final Set<String> keys = new LinkedHashSet<>();

    JsonLines(Text text) {
        this.text = text;
    }

    /** Throws if it is JSON in another layout. */
    static boolean fits(Text text) {
        List<String> lines = text.head().stream()
                .map(String::strip)
                .filter(line -> !isSkipped(line))
                .limit(2)
                .toList();
        String start = String.join("\n", lines);
        if (start.matches("(?s)(\\[\\s*[{\\[\\]]|\\{\n).*")) {
            throw new BulkException("it is JSON, but not one object to a line. jq -c '.[]' turns an array into that");
        }
        return start.startsWith("{");
    }

    void read(Consumer<Table> tables) {
        PeekingIterator<Entry> entries = Iterators.peekingIterator(entries());
        while (entries.hasNext()) {
            var sample = new ArrayList<Entry>();
            Iterators.addAll(sample, Iterators.limit(entries, Table.SAMPLE_ROWS));
            for (Entry entry : sample) {
                if (entry.fields() != null) {
                    keys.addAll(entry.fields().keySet());
                }
            }
            if (keys.isEmpty() || keys.size() > MAX_KEYS) {
                throw new BulkException(
                        "it must have a JSON object on each line, with 1 to " + MAX_KEYS + " keys in all");
            }
            Iterator<Row> rows =
                    Iterators.transform(Iterators.concat(sample.iterator(), whileKeysAreKnown(entries)), this::row);
            tables.accept(new Table("JSON Lines", new Header(List.copyOf(keys)), false, rows));
        }
    }

    private Iterator<Entry> whileKeysAreKnown(PeekingIterator<Entry> entries) {
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Entry computeNext() {
                if (!entries.hasNext()) {
                    return endOfData();
                }
                Map<String, String> fields = entries.peek().fields();
                return fields == null || keys.containsAll(fields.keySet()) ? entries.next() : endOfData();
            }
        };
    }

    private Iterator<Entry> entries() {
        Iterator<String> lines = new BufferedReader(text).lines().iterator();
        return new AbstractIterator<>() {
            private long number;

            @Override
            protected @Nullable Entry computeNext() {
                while (lines.hasNext()) {
                    number++;
                    String line = lines.next().strip();
                    if (!isSkipped(line)) {
                        Map<String, String> fields = fields(line);
                        if (fields == null && !lines.hasNext() && text.stopsInMidLine() && line.startsWith("{")) {
                            throw new BulkException("it is truncated: line " + number + " stops inside an object");
                        }
                        return new Entry(number, line, fields);
                    }
                }
                return endOfData();
            }
        };
    }

    private Row row(Entry entry) {
        Map<String, String> fields = entry.fields();
        if (fields == null) {
            return new Row(entry.line(), List.of(entry.text()), "not one JSON object");
        }
        var cells = new ArrayList<String>(keys.size());
        keys.forEach(key -> cells.add(fields.getOrDefault(key, "")));
        return new Row(entry.line(), cells);
    }

    /** Numbers stay as they were written, so that none is rounded. */
    private static @Nullable Map<String, String> fields(String line) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), line)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            var fields = new LinkedHashMap<String, String>();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                JsonToken value = parser.nextToken();
                parser.skipChildren();
                fields.put(
                        key,
                        value == JsonToken.VALUE_NULL
                                ? ""
                                : value.isScalarValue() ? parser.getString().strip() : "(nested)");
            }
            return parser.nextToken() == null ? fields : null;
        } catch (JacksonException malformed) {
            return null;
        }
    }

    private static boolean isSkipped(String line) {
        return line.isEmpty() || line.startsWith("#") || line.startsWith("//");
    }
}
