package dev.relation.server.observe;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.Lanes;
import dev.relation.core.reconcile.Findings;
import dev.relation.core.reconcile.History;
import dev.relation.server.observe.Metric.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Samples what the reconciler has found and done. */
record DriftWatch(Lanes lanes, History history) {
    /** They are compared under a name of their own, and fed with the follower table. */
    private static final String COUNTS = "counts";

    List<Sample> drift() {
        Map<String, Findings> byCopy = new HashMap<>(history.findings());
        // Prometheus would see no increase in a series that began with its first finding.
        Stream.concat(
                        Stream.of(COUNTS),
                        lanes.copies().stream()
                                .filter(copy -> !copy.equals(Copy.LOCAL))
                                .map(Copy::label))
                .forEach(copy -> byCopy.putIfAbsent(copy, Findings.none(copy)));
        List<Sample> samples = new ArrayList<>();
        byCopy.forEach((copy, findings) -> {
            samples.add(Metric.DRIFT_CHECKED_TOTAL.of((double) findings.checked(), "copy", copy));
            samples.add(Metric.DRIFT_FOUND_TOTAL.of((double) findings.differences(), "copy", copy));
            samples.add(Metric.DRIFT_REPAIRED_TOTAL.of((double) findings.repaired(), "copy", copy));
        });
        for (Copy copy : lanes.copies()) {
            samples.add(Metric.REBUILDS_TOTAL.of(history.rebuilds(copy), "copy", copy.label()));
        }
        return samples;
    }
}
