package dev.relation.server.console;

import com.google.common.collect.Maps;
import dev.relation.core.store.Source;
import dev.relation.server.observe.CallMeters;
import io.micrometer.core.instrument.Clock;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/**
 * Counts this instance's recent reads by source, from its counters. It samples them only when it is asked, so it
 * costs nothing while nobody watches. The server takes the difference, since a browser behind a load balancer would
 * take it between two instances.
 */
@Component
final class RecentReads {
    private static final Duration WINDOW = Duration.ofSeconds(5);
    private static final Duration FORGOTTEN = Duration.ofMinutes(1);

    /** The least time between two samples that are kept, which bounds their number. */
    private static final Duration SPACING = Duration.ofMillis(500);

    @Schema(name = "RecentReads")
    record Tally(
            @Schema(description = "How long the count has run; 0 on the first call in a minute")
            long windowMs,

            Map<String, Long> bySource) {}

    private record Sample(long nanos, Map<String, Long> totals) {
        Duration since(Sample earlier) {
            return Duration.ofNanos(nanos - earlier.nanos);
        }
    }

    private final CallMeters meters;
    private final Clock clock;
    private final List<Sample> samples = new ArrayList<>();

    RecentReads(CallMeters meters, Clock clock) {
        this.meters = meters;
        this.clock = clock;
    }

    synchronized Tally tally() {
        Sample now = sample();
        samples.removeIf(sample -> now.since(sample).compareTo(FORGOTTEN) > 0);
        while (samples.size() > 1 && now.since(samples.get(1)).compareTo(WINDOW) >= 0) {
            samples.removeFirst();
        }
        if (samples.isEmpty() || now.since(samples.getLast()).compareTo(SPACING) >= 0) {
            samples.add(now);
        }
        Sample first = samples.getFirst();
        return new Tally(
                now.since(first).toMillis(),
                Maps.transformEntries(
                        now.totals(), (source, total) -> total - first.totals().getOrDefault(source, 0L)));
    }

    private Sample sample() {
        Map<String, Long> totals = new TreeMap<>();
        for (Source source : Source.values()) {
            totals.put(source.label(), meters.answered(source));
        }
        return new Sample(clock.monotonicTime(), totals);
    }
}
