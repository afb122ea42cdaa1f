package dev.relation.bench.match;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.relation.bench.report.Table;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The seconds of each side, and the geometric means of their ratios to Relation's. */
public record Scores(int threads, List<Score> scores) {
    /** If backtracking was stopped, its seconds are a lower bound. */
    public record Score(
            String graph,
            String pattern,
            BigInteger count,
            double seconds,
            double oneThread,
            double backtracking,
            boolean stopped,
            Map<String, Double> rivals) {
        /** Not a number if no rival has the pattern. */
        double fastestRival() {
            return rivals.values().stream().min(Double::compare).orElse(Double.NaN);
        }
    }

    @JsonProperty
    public Map<String, Double> ratios() {
        var ratios = new LinkedHashMap<String, Double>();
        mean(Score::fastestRival).ifPresent(ratio -> ratios.put("the fastest rival", ratio));
        mean(Score::backtracking).ifPresent(ratio -> ratios.put("backtracking", ratio));
        mean(Score::oneThread).ifPresent(ratio -> ratios.put("one thread", ratio));
        return ratios;
    }

    public String text() {
        List<String> rivals = scores.stream()
                .flatMap(score -> score.rivals.keySet().stream())
                .distinct()
                .toList();
        var table =
                new Table(row(List.of("Graph", "Pattern", "Count", "Relation", "One thread", "Backtracking"), rivals));
        for (Score score : scores) {
            table.add(row(
                    List.of(
                            score.graph,
                            score.pattern,
                            "%,d".formatted(score.count),
                            millis(score.seconds),
                            millis(score.oneThread),
                            millis(score.backtracking) + (score.stopped ? "+" : "")),
                    rivals.stream()
                            .map(rival -> millis(score.rivals.get(rival)))
                            .toList()));
        }
        return "Milliseconds, on %d threads%n%n%s%n%n%s"
                .formatted(
                        threads,
                        table.text(),
                        ratios().entrySet().stream()
                                .map(ratio -> "%.2fx as fast as %s".formatted(ratio.getValue(), ratio.getKey()))
                                .collect(Collectors.joining("\n")));
    }

    private Optional<Double> mean(ToDoubleFunction<Score> other) {
        return scores.stream()
                .mapToDouble(score -> Math.log(other.applyAsDouble(score) / score.seconds))
                .filter(Double::isFinite)
                .average()
                .stream()
                .mapToObj(Math::exp)
                .findAny();
    }

    private static String[] row(List<String> own, List<String> rivals) {
        return Stream.concat(own.stream(), rivals.stream()).toArray(String[]::new);
    }

    private static String millis(@Nullable Double seconds) {
        return seconds == null ? "" : "%,.2f".formatted(seconds * 1000);
    }
}
