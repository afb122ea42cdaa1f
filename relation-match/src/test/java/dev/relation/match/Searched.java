package dev.relation.match;

import dev.relation.match.graph.GraphBuilder;
import dev.relation.match.graph.GraphFile;
import dev.relation.match.graph.ListCache;
import dev.relation.match.graph.Profile;
import dev.relation.match.graph.Records;
import dev.relation.match.pattern.Pattern;
import dev.relation.match.plan.Techniques;
import dev.relation.match.search.Rows;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;

/** A graph of a test, ready to be searched. */
record Searched(Profile profile, Records records) implements AutoCloseable {
    static Searched of(Path folder, Consumer<GraphBuilder> follows) {
        var builder = new GraphBuilder();
        follows.accept(builder);
        Path file = folder.resolve(UUID.randomUUID().toString());
        return new Searched(builder.write(file), new GraphFile(file));
    }

    /** A few users have most of the followers. */
    static Searched skewed(Path folder, Random random, int users) {
        return of(folder, builder -> {
            for (int i = 0; i < 6 * users; i++) {
                builder.add((long) (users * Math.pow(random.nextDouble(), 1.5)), (long)
                        (users * Math.pow(random.nextDouble(), 4)));
            }
        });
    }

    Outcome run(Job job, long cacheBytes, Rows rows) {
        return new Threads(new ListCache(records, cacheBytes), 2).run(job, rows);
    }

    List<BigInteger> count(List<Pattern> patterns, Techniques techniques) {
        Job.Counting job = Job.count(patterns, profile, 2, techniques);
        return job.counts(run(job, Long.MAX_VALUE, _ -> true));
    }

    BigInteger count(String pattern) {
        return count(List.of(Pattern.parse(pattern)), Techniques.ALL).getFirst();
    }

    @Override
    public void close() {
        records.close();
    }
}
