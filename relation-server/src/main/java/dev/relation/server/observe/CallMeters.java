package dev.relation.server.observe;

import dev.relation.core.store.Source;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Counts and times calls, at one lookup each. Boot's observation of a call costs as much as a cached read. */
public final class CallMeters {
    private static final Duration[] BUCKETS = LongStream.of(
                    100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000, 1_000_000,
                    2_500_000, 5_000_000)
            .mapToObj(micros -> Duration.ofNanos(micros * 1000))
            .toArray(Duration[]::new);

    private record Meters(
            Timer timer, Counter calls, @Nullable Counter answers) {}

    private final MeterRegistry registry;
    private final Map<Ending, Meters> byEnding = new ConcurrentHashMap<>();

    public CallMeters(MeterRegistry registry) {
        this.registry = registry;
        // Prometheus sees no increase in a series that first appears above zero.
        for (boolean bad : new boolean[] {false, true}) {
            calls(bad);
            for (Source source : Source.values()) {
                answers(source.label(), bad);
            }
        }
    }

    public void record(Ending ending, long nanos) {
        Meters meters = byEnding.get(ending);
        if (meters == null) {
            meters = byEnding.computeIfAbsent(ending, this::register);
        }
        meters.timer().record(nanos, TimeUnit.NANOSECONDS);
        meters.calls().increment();
        if (meters.answers() != null) {
            meters.answers().increment();
        }
    }

    /** A bound that counts the calls it turns away, under the name of its setting. */
    public Capacity capacity(String setting, int limit) {
        return new Capacity(
                limit,
                Counter.builder("relation.shed")
                        .description("Calls turned away because too many were at work")
                        .tag("limit", setting)
                        .register(registry));
    }

    /** How many reads a source has answered, stale or not. */
    public long answered(Source source) {
        return (long) (answers(source.label(), false).count()
                + answers(source.label(), true).count());
    }

    private Meters register(Ending ending) {
        Timer timer = Timer.builder(ending.timerName())
                .description("How long calls took")
                .tags(ending.tags())
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
        return new Meters(
                timer,
                calls(ending.isFailure()),
                ending.source().equals(Ending.NO_SOURCE) ? null : answers(ending.source(), ending.isStale()));
    }

    private Counter calls(boolean failed) {
        return Counter.builder("relation.calls")
                .description("Calls over HTTP and gRPC, by whether the service failed them")
                .tag("failed", Boolean.toString(failed))
                .register(registry);
    }

    private Counter answers(String source, boolean stale) {
        return Counter.builder("relation.answers")
                .description("Answers to reads, by their source and whether they were labelled stale")
                .tags("source", source, "stale", Boolean.toString(stale))
                .register(registry);
    }
}
