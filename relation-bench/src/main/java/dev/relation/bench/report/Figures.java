package dev.relation.bench.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a work measured.
 *
 * @param headline the figure that its target bounds, or null if it takes a side that did not run
 * @param corePercent by process, of a stack without load
 * @param course figures that were taken several times, by name and in order
 */
public record Figures(
        @Nullable Double headline,
        List<Throughput> throughput,
        List<Latency> latency,
        Map<String, Double> corePercent,
        Map<String, List<Long>> course) {
    public static final Figures NONE = ofLatency(null, List.of());

    public Figures(
            @Nullable Double headline,
            List<Throughput> throughput,
            List<Latency> latency,
            Map<String, Double> corePercent) {
        this(headline, throughput, latency, corePercent, Map.of());
    }

    public static Figures ofLatency(@Nullable Double headline, List<Latency> latency) {
        return new Figures(headline, List.of(), latency, Map.of());
    }
}
