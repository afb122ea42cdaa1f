package dev.relation.analytics.job;

import dev.relation.analytics.request.Report;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.api.java.JavaPairRDD;
import scala.Tuple2;

/** Builds a report's fields and its text together. Ids are given as strings, since JSON's numbers cannot hold them. */
final class Findings {
    private record HighestFirst<T extends Comparable<T>>() implements Comparator<Tuple2<Long, T>>, Serializable {
        @Override
        public int compare(Tuple2<Long, T> one, Tuple2<Long, T> other) {
            int order = other._2().compareTo(one._2());
            return order != 0 ? order : one._1().compareTo(other._1());
        }
    }

    private final Map<String, Object> fields = new LinkedHashMap<>();
    private final List<List<String>> facts = new ArrayList<>();
    private final StringBuilder sections = new StringBuilder();

    /** Ties go to the lower id. */
    static <T extends Comparable<T>> List<Tuple2<Long, T>> highest(JavaPairRDD<Long, T> values, int count) {
        return values.takeOrdered(count, new HighestFirst<>());
    }

    /** The share of nothing is 0, since JSON has no NaN. */
    static double ratio(double part, double whole) {
        return whole == 0 ? 0 : part / whole;
    }

    Findings fact(String name, Object value) {
        fields.put(name, value);
        facts.add(List.of(words(name), text(value)));
        return this;
    }

    Findings ranking(String name, String id, String value, List<? extends Tuple2<Long, ?>> best) {
        return table(
                name,
                List.of(id, value),
                best.stream()
                        .map(entry -> List.<Object>of(entry._1().toString(), entry._2()))
                        .toList());
    }

    Findings table(String name, List<String> columns, List<List<Object>> rows) {
        var lines = new ArrayList<List<String>>();
        lines.add(columns.stream().map(Findings::words).toList());
        rows.forEach(row -> lines.add(row.stream().map(Findings::text).toList()));
        return drawing(name, columns, rows, words(name) + "\n" + aligned(lines));
    }

    /** A table that the text shows in a way of its own. */
    Findings drawing(String name, List<String> columns, List<List<Object>> rows, String drawn) {
        var objects = new ArrayList<Map<String, Object>>();
        for (List<Object> row : rows) {
            var object = new LinkedHashMap<String, Object>();
            for (int i = 0; i < columns.size(); i++) {
                object.put(columns.get(i), row.get(i));
            }
            objects.add(object);
        }
        fields.put(name, objects);
        if (!rows.isEmpty()) {
            sections.append('\n').append(drawn);
        }
        return this;
    }

    Report report() {
        return new Report(fields, aligned(facts) + sections);
    }

    /** The first column to the left, and the others to the right. */
    static String aligned(List<List<String>> lines) {
        var widths = new int[lines.get(0).size()];
        for (List<String> line : lines) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], line.get(i).length());
            }
        }
        var text = new StringBuilder();
        for (List<String> line : lines) {
            var padded = new StringBuilder(line.get(0))
                    .append(" ".repeat(widths[0] - line.get(0).length()));
            for (int i = 1; i < widths.length; i++) {
                padded.append(" ".repeat(2 + widths[i] - line.get(i).length())).append(line.get(i));
            }
            text.append(padded.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    static String text(Object value) {
        String format = value instanceof Double ? "%.6g" : value instanceof Number ? "%,d" : "%s";
        return String.format(Locale.ROOT, format, value);
    }

    private static String words(String camelCase) {
        String words = camelCase.replaceAll("[A-Z]", " $0").toLowerCase(Locale.ROOT);
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }
}
