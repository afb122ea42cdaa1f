package dev.relation.tests.observe;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The series of one scrape. */
record Scrape(List<Series> all) {
    private static final Pattern LINE = Pattern.compile("(\\w+)(\\{.*})? (\\S+)");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"([^\"]*)\"");

    record Series(String name, Map<String, String> labels, double value) {}

    static Scrape parse(String text) {
        return new Scrape(text.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(line -> new Series(
                        line.group(1),
                        labels(String.valueOf(line.group(2))),
                        Double.parseDouble(line.group(3).replace("Inf", "Infinity"))))
                .toList());
    }

    /** The values of the series that have these labels, which are written as in a selector. */
    List<Double> values(String name, String labels) {
        var wanted = labels(labels.replace('\'', '"')).entrySet();
        return all.stream()
                .filter(series ->
                        series.name().equals(name) && series.labels().entrySet().containsAll(wanted))
                .map(Series::value)
                .toList();
    }

    double sum(String name, String labels) {
        return values(name, labels).stream().mapToDouble(value -> value).sum();
    }

    Set<String> names() {
        return all.stream().map(Series::name).collect(toSet());
    }

    Set<String> labelsOf(String name) {
        return all.stream()
                .filter(series -> series.name().equals(name))
                .flatMap(series -> series.labels().keySet().stream())
                .collect(toSet());
    }

    private static Map<String, String> labels(String text) {
        return LABEL.matcher(text).results().collect(toMap(label -> label.group(1), label -> label.group(2)));
    }
}
