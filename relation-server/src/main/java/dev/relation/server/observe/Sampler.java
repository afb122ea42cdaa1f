package dev.relation.server.observe;

import com.google.common.util.concurrent.AtomicDouble;
import dev.relation.core.guard.Chore;
import dev.relation.server.observe.Metric.Sample;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Takes samples on a thread of its own, so that a scrape reads only memory and never waits for a store. A series exists
 * for as long as each round has it.
 */
final class Sampler implements AutoCloseable {
    private record Key(Metric metric, Tags tags) {}

    private record Series(Meter meter, AtomicDouble value) {}

    private final MeterRegistry registry;
    private final Chore rounds;
    private Map<Key, Series> shown = new HashMap<>();

    Sampler(String what, Duration pause, MeterRegistry registry, Supplier<List<Sample>> samples) {
        this.registry = registry;
        rounds = new Chore("Sampling " + what, pause, () -> show(samples.get()));
    }

    private void show(List<Sample> samples) {
        Map<Key, Series> next = new HashMap<>();
        for (Sample sample : samples) {
            var key = new Key(sample.metric(), sample.tags());
            Series series = shown.remove(key);
            if (series == null) {
                series = register(sample);
            }
            series.value().set(sample.value());
            next.put(key, series);
        }
        shown.values().forEach(gone -> registry.remove(gone.meter()));
        shown = next;
    }

    private Series register(Sample sample) {
        var value = new AtomicDouble(sample.value());
        String name =
                "relation." + sample.metric().name().toLowerCase(Locale.ROOT).replace('_', '.');
        String description = sample.metric().description();
        Meter meter = name.endsWith(".total")
                ? FunctionCounter.builder(name, value, AtomicDouble::get)
                        .description(description)
                        .tags(sample.tags())
                        .register(registry)
                : Gauge.builder(name, value, AtomicDouble::get)
                        .description(description)
                        .tags(sample.tags())
                        .register(registry);
        return new Series(meter, value);
    }

    @Override
    public void close() {
        rounds.close();
    }
}
