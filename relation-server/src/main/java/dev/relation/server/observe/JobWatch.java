package dev.relation.server.observe;

import com.google.common.collect.Maps;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.write.job.Job;
import dev.relation.core.write.job.JobStore;
import dev.relation.server.observe.Metric.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Samples the stored jobs. They bear no time, so their age counts from when this instance first saw them. */
final class JobWatch {
    private static final int MAX_SEEN_ON_A_SHARD = 10_000;

    private final SlotMap slots;
    private final JobStore store;
    private final Map<Integer, Map<Job, Long>> firstSeen = new HashMap<>();

    JobWatch(SlotMap slots, JobStore store) {
        this.slots = slots;
        this.store = store;
    }

    List<Sample> jobs() {
        long now = System.nanoTime();
        slots.shards().forEach(shard -> look(shard, now));
        List<Sample> samples = new ArrayList<>();
        firstSeen.forEach((shard, jobs) -> {
            for (Job.Kind kind : Job.Kind.values()) {
                var since = Maps.filterKeys(jobs, job -> job.kind() == kind).values();
                long oldest = since.stream().mapToLong(seen -> now - seen).max().orElse(0);
                String[] tags = {
                    "shard", Layout.nameOf(shard), "kind", kind.name().toLowerCase(Locale.ROOT)
                };
                samples.add(Metric.JOBS_PENDING.of(since.size(), tags));
                samples.add(Metric.JOBS_OLDEST_SECONDS.of(oldest / 1e9, tags));
            }
        });
        return samples;
    }

    private void look(int shard, long now) {
        Map<Job, Long> known = firstSeen.getOrDefault(shard, Map.of());
        try {
            firstSeen.put(
                    shard,
                    Maps.toMap(store.pending(shard, null, MAX_SEEN_ON_A_SHARD), job -> known.getOrDefault(job, now)));
        } catch (RefusedException e) {
            // The jobs of a shard that is down are still there, and grow older.
        }
    }
}
