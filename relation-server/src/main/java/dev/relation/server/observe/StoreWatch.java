package dev.relation.server.observe;

import static java.util.stream.Collectors.groupingBy;

import dev.relation.core.access.Caller;
import dev.relation.core.guard.Guard;
import dev.relation.core.guard.Guarded;
import dev.relation.core.service.Call;
import dev.relation.core.service.admin.Monitor;
import dev.relation.core.service.admin.Status;
import dev.relation.server.observe.Metric.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Samples whether the stores answer, and how the calls to them have fared. */
record StoreWatch(Monitor monitor, List<Guarded> stores) {
    List<Sample> probes() {
        Status status = monitor.status(Call.of(new Caller.Admin(), null, null));
        List<Sample> samples = new ArrayList<>();
        status.stores().forEach(store -> samples.add(Metric.STORE_UP.of(store.up(), "store", store.name())));
        status.totals().ifPresent(totals -> {
            samples.add(Metric.USERS.of((double) totals.users()));
            samples.add(Metric.FOLLOWS.of((double) totals.follows()));
        });
        return samples;
    }

    /** Asks no server. */
    List<Sample> guards() {
        List<Sample> samples = new ArrayList<>();
        stores.stream()
                .flatMap(store -> store.guards().stream())
                .collect(groupingBy(guard -> guard.store().toLowerCase(Locale.ROOT)))
                .forEach((store, guards) -> {
                    samples.add(Metric.BREAKER_OPEN.of(guards.stream().anyMatch(Guard::isOpen), "store", store));
                    for (Guard.Failure failure : Guard.Failure.values()) {
                        double count = (double) guards.stream()
                                .mapToLong(guard -> guard.count(failure))
                                .sum();
                        String reason = failure.name().toLowerCase(Locale.ROOT);
                        samples.add(Metric.STORE_FAILURES_TOTAL.of(count, "store", store, "reason", reason));
                    }
                });
        return samples;
    }
}
