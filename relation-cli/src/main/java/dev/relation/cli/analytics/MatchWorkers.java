package dev.relation.cli.analytics;

import static dev.relation.cli.analytics.MatchQuestion.require;

import dev.relation.cli.shell.Shell;
import dev.relation.match.Job;
import dev.relation.match.Outcome;
import dev.relation.match.Threads;
import dev.relation.match.graph.GraphFile;
import dev.relation.match.graph.ListCache;
import dev.relation.match.graph.Records;
import dev.relation.match.graph.RedisGraph;
import dev.relation.match.search.Rows;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where a search runs, and where it finds the graph. */
final class MatchWorkers {
    private static final String PASSWORD_VARIABLE = "RELATION_STORE_PASSWORD";
    private static final int MAX_THREADS = 1024;

    @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--store",
            paramLabel = "URL",
            description = "Put the graph in this Redis, and fetch its lists as they are needed. The password is in "
                    + PASSWORD_VARIABLE + ".")
    @Nullable
    String store;

    @Option(names = "--cache", paramLabel = "MB", description = "For each process's lists. Default: half its heap.")
    @Nullable
    Double cache;

    void check(Shell shell) {
        require(threads >= 1 && threads <= MAX_THREADS, "--threads must be from 1 to " + MAX_THREADS);
        require(cache == null || cache > 0, "--cache must be more than 0");
        if (store != null) {
            RedisGraph.check(store, password(shell));
        }
    }

    int count() {
        return threads;
    }

    boolean hasStore() {
        return store != null;
    }

    Outcome run(Job job, Path file, Rows rows, Shell shell) {
        try (var mapped = new GraphFile(file)) {
            if (store == null) {
                return run(job, mapped, rows);
            }
            RedisGraph uploaded = RedisGraph.upload(mapped, store, password(shell));
            var onInterrupt = new Thread(() -> remove(uploaded, shell));
            Runtime.getRuntime().addShutdownHook(onInterrupt);
            try (Records fetched = uploaded.open()) {
                return run(job, fetched, rows);
            } finally {
                remove(uploaded, shell);
                Runtime.getRuntime().removeShutdownHook(onInterrupt);
            }
        }
    }

    private static void remove(RedisGraph uploaded, Shell shell) {
        try {
            uploaded.close();
        } catch (UncheckedIOException e) {
            shell.progress("The graph's keys are left to expire. " + e.getMessage());
        }
    }

    private static @Nullable String password(Shell shell) {
        return shell.variable(PASSWORD_VARIABLE).orElse(null);
    }

    private Outcome run(Job job, Records records, Rows rows) {
        long bytes = cache == null ? Runtime.getRuntime().maxMemory() / 2 : (long) (cache * 1e6);
        return new Threads(new ListCache(records, bytes), threads).run(job, rows);
    }
}
