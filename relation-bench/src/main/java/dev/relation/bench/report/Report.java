package dev.relation.bench.report;

import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.google.common.base.Joiner;
import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/**
 * A whole run.
 *
 * @param settings those of its options that only this kind of run has
 */
public record Report(
        int follows,
        int users,
        long seed,
        int cores,
        int seconds,
        int rounds,
        Map<String, Object> settings,
        List<Result> results) {
    public String json() {
        return JsonMapper.builder()
                .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(Include.NON_EMPTY))
                .build()
                .writeValueAsString(this);
    }

    public String text() {
        var targets = new Table("Work", "", "Figure", "Target", "");
        var throughput = new Table("Throughput", "", "Per CPU-s", "Rounds", "Per second", "CPU microseconds a request");
        var latency = new Table("Latency", "", "Calls", "At a second", "p50 ms", "p99 ms", "max ms");
        var notes = new ArrayList<String>();
        for (Result result : results) {
            addTarget(targets, result);
            Figures figures = result.figures();
            figures.throughput().forEach(each -> add(throughput, result.work(), each));
            figures.latency().forEach(each -> add(latency, result.work(), each));
            if (!figures.corePercent().isEmpty()) {
                notes.add(result.work() + ", in % of a core: " + split(figures.corePercent(), 1));
            }
            figures.course().forEach((name, values) -> notes.add(result.work() + ", " + name + ": " + values));
            if (result.failure() != null) {
                notes.add(result.work() + ": " + result.failure());
            }
        }
        String heading = format(
                "%,d follows of %,d users, seed %d; %d cores; %d rounds of %d s%s",
                follows,
                users,
                seed,
                cores,
                rounds,
                seconds,
                settings.isEmpty()
                        ? ""
                        : "; " + Joiner.on(", ").withKeyValueSeparator(" ").join(settings));
        return Stream.of(heading, targets.text(), throughput.text(), latency.text(), String.join("\n", notes))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    private static void addTarget(Table table, Result result) {
        Target target = result.target();
        Double headline = result.figures().headline();
        if (target != null) {
            Boolean met = result.met();
            String verdict = met == null ? "" : met ? "met" : "MISSED";
            table.add(
                    result.work(),
                    result.title(),
                    headline == null ? "" : format("%.2f%s", headline, target.unit()),
                    target.toString(),
                    result.failure() == null ? verdict : "FAILED");
        }
    }

    private static void add(Table table, String work, Throughput run) {
        table.add(
                work,
                run.name(),
                format("%,.0f", run.perCpuSecond()),
                format("%,.0f to %,.0f", Collections.min(run.rounds()), Collections.max(run.rounds())),
                format("%,.0f", run.perSecond()),
                split(run.cpuSeconds(), 1e6 / run.requests()));
    }

    private static void add(Table table, String work, Latency run) {
        table.add(
                work,
                run.name(),
                format("%,d", run.calls()),
                run.rate() == null ? "" : format("%,d", run.rate()),
                format("%.2f", run.p50Ms()),
                format("%.2f", run.p99Ms()),
                format("%.2f", run.maxMs()));
    }

    private static String split(Map<String, Double> byProcess, double scale) {
        return byProcess.entrySet().stream()
                .map(process -> format("%s %.1f", process.getKey(), process.getValue() * scale))
                .collect(Collectors.joining(", "));
    }

    @FormatMethod
    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
