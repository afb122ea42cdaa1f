package dev.relation.match;

import dev.relation.match.graph.ListCache;
import dev.relation.match.search.Rows;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs jobs in this process, on threads that share one cache. */
public record Threads(ListCache cache, int count) {
    public Outcome run(Job job, Rows rows) {

        var next = new AtomicInteger();
        Supplier<Outcome> work = () -> {
            try {
                return job.run(cache, next::getAndIncrement, rows);
            } finally {
                // If this one failed or has rows enough, the others take no more either.
                next.set(job.tasks().shares());
            }
        };
        try (var pool = Executors.newCachedThreadPool()) {
            var others = Stream.generate(() -> CompletableFuture.supplyAsync(work, pool))
                    .limit(count - 1L)
                    .toList();
            Outcome own = work.get();
            return others.stream().map(CompletableFuture::join).reduce(own, Outcome::plus);
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }
}
