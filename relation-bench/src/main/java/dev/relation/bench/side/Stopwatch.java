package dev.relation.bench.side;

import dev.relation.bench.report.Throughput;
import java.util.Map;

/** Measures a side's time and CPU from when it was made. */
public final class Stopwatch {
    private final Side side;
    private final Map<String, Double> before;
    private final long start;

    public Stopwatch(Side side) {
        this.side = side;
        this.before = side.cpuSeconds();
        this.start = System.nanoTime();
    }

    public double seconds() {
        return (System.nanoTime() - start) / 1e9;
    }

    /** What so many requests have taken until now. */
    public Throughput read(String name, long requests) {
        return Throughput.ofRound(name, requests, seconds(), side.cpuSecondsSince(before));
    }
}
