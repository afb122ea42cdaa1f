package dev.relation.bench.report;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * How long calls took.
 *
 * @param rate the requests a second of an open loop, or null for a single client
 */
public record Latency(String name, long calls, @Nullable Integer rate, double p50Ms, double p99Ms, double maxMs) {
    public static Latency of(String name, @Nullable Integer rate, Histogram nanos) {
        return new Latency(
                name,
                nanos.getTotalCount(),
                rate,
                nanos.getValueAtPercentile(50) / 1e6,
                nanos.getValueAtPercentile(99) / 1e6,
                nanos.getMaxValue() / 1e6);
    }
}
