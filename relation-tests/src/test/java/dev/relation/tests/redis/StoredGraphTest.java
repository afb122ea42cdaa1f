package dev.relation.tests.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.match.Job;
import dev.relation.match.Outcome;
import dev.relation.match.Threads;
import dev.relation.match.graph.GraphBuilder;
import dev.relation.match.graph.GraphFile;
import dev.relation.match.graph.ListCache;
import dev.relation.match.graph.Profile;
import dev.relation.match.graph.Records;
import dev.relation.match.graph.RedisGraph;
import dev.relation.match.pattern.Pattern;
import dev.relation.match.plan.Techniques;
import dev.relation.stack.plan.Endpoint;
import dev.relation.tests.SharedStack;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredGraphTest {
    private static final Endpoint REDIS = SharedStack.get().plan().redisNodes().getFirst();
    private static final String URL = "redis://" + REDIS.host() + ":" + REDIS.port() + "/1";

    @TempDir
    Path folder;

    @Test
    void aSearchThroughASmallCacheCountsAsOneOfTheFileAndLeavesNothing() {
        var builder = new GraphBuilder();
        var random = new Random(1);
        for (int i = 0; i < 1500; i++) {
            builder.add(random.nextInt(150), random.nextInt(1 + random.nextInt(150)));
        }
        Profile graph = builder.write(folder.resolve("graph"));
        Job.Counting job = Job.count(List.of(Pattern.parse("house")), graph, 2, Techniques.ALL);

        try (var file = new GraphFile(folder.resolve("graph"))) {
            Outcome mapped = new Threads(new ListCache(file, Long.MAX_VALUE), 2).run(job, _ -> true);
            var stored = new RedisGraph(URL, REDIS.password());
            stored.upload(file);
            try (Records fetched = stored.open()) {
                Outcome outcome = new Threads(new ListCache(fetched, file.bytes() / 10), 2).run(job, _ -> true);
                stored.close();

                assertThat(job.counts(outcome)).isEqualTo(job.counts(mapped)).doesNotContain(BigInteger.ZERO);
                assertThat(outcome.hitRate()).isStrictlyBetween(0.0, mapped.hitRate());
                assertThatThrownBy(() -> fetched.of(0)).hasMessageContaining("has lost a list");
            }
            assertThatThrownBy(() -> stored.upload(file)).hasMessageContaining("was interrupted");
            assertThatThrownBy(new RedisGraph(URL, "hunter2")::check)
                    .hasMessageContaining("Redis at " + REDIS.host())
                    .hasMessageNotContaining("hunter2");
        }
    }
}
