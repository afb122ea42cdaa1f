package dev.relation.bench.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a work measured.
 *
 * @param headline the figure that its target bounds, or null if it takes a side that did not run
 * @param corePercent by process, of a stack without load
 */
public record Figures(
        @Nullable Double headline,
        List<Throughput> throughput,
        List<Latency> latency,
        Map<String, Double> corePercent) {
    public static final Figures NONE = ofLatency(null, List.of());

    public static Figures ofLatency(@Nullable Double headline, List<Latency> latency) {
        return new Figures(headline, List.of(), latency, Map.of());
    }
}
