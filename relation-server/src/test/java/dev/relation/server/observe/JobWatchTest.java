package dev.relation.server.observe;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.write.job.Job;
import dev.relation.core.write.job.JobStore;
import io.micrometer.core.instrument.Tags;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class JobWatchTest {
    private static final Job FIRST = new Job(Job.Kind.ERASE, 1, 0);
    private static final Job SECOND = new Job(Job.Kind.ERASE, 2, 0);

    private Supplier<List<Job>> stored = () -> List.of(FIRST);
    private final JobWatch watch =
            new JobWatch(SlotMap.even(1), Reflection.newProxy(JobStore.class, (_, _, _) -> stored.get()));

    @Test
    void aJobAgesForAsLongAsItStaysAlsoWhileItsShardIsDown() {
        assertThat(erasures(Metric.JOBS_OLDEST_SECONDS)).isZero();
        stored = () -> {
            throw RefusedException.unavailable("down");
        };
        assertThat(erasures(Metric.JOBS_PENDING)).isOne();
        stored = () -> List.of(FIRST, SECOND);
        assertThat(erasures(Metric.JOBS_OLDEST_SECONDS)).isPositive();
        assertThat(erasures(Metric.JOBS_PENDING)).isEqualTo(2);
    }

    @Test
    void aQueueThatKeepsMovingStaysYoung() {
        assertThat(erasures(Metric.JOBS_PENDING)).isOne();
        stored = () -> List.of(SECOND);
        assertThat(erasures(Metric.JOBS_OLDEST_SECONDS)).isZero();
    }

    private double erasures(Metric metric) {
        return watch.jobs().stream()
                .filter(sample ->
                        sample.metric() == metric && sample.tags().equals(Tags.of("shard", "mysql-0", "kind", "erase")))
                .findFirst()
                .orElseThrow()
                .value();
    }
}
