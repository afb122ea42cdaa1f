package dev.relation.cli.analytics;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.relation.cli.analytics.SparkOptions.CLUSTER_TASKS;

import dev.relation.analytics.request.Exchange;
import dev.relation.cli.shell.Shell;
import dev.relation.match.Job;
import dev.relation.match.Outcome;
import dev.relation.match.Threads;
import dev.relation.match.graph.GraphFile;
import dev.relation.match.graph.ListCache;
import dev.relation.match.graph.Records;
import dev.relation.match.graph.RedisGraph;
import dev.relation.match.search.Rows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where a search runs, and where it finds the graph. */
final class MatchWorkers {
    private static final String PASSWORD_VARIABLE = "RELATION_STORE_PASSWORD";
    private static final int MAX_THREADS = 1024;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Threads, or with --master tasks. Default: one for each core, or " + CLUSTER_TASKS
                    + " on spark://.")
    @Nullable
    Integer threads;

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

    @Mixin
    SparkOptions spark = new SparkOptions();

    void check(Shell shell) {
        spark.check();
        checkArgument(spark.hasMaster() || !spark.hasSettings(), "--conf and --memory need --master");
        checkArgument(count() >= 1 && count() <= MAX_THREADS, "--threads must be from 1 to %s", MAX_THREADS);
        checkArgument(cache == null || cache > 0, "--cache must be more than 0");
        if (store != null) {
            inRedis(store, shell).check();
        }
    }

    int count() {
        return threads != null
                ? threads
                : spark.isStandalone() ? CLUSTER_TASKS : Runtime.getRuntime().availableProcessors();
    }

    boolean hasStore() {
        return store != null;
    }

    Outcome run(Job job, Path file, Rows rows, Shell shell) {
        if (store == null) {
            return search(job, file, null, rows, shell);
        }
        RedisGraph stored = inRedis(store, shell);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(stored, shell)));
        try {
            try (var mapped = new GraphFile(file)) {
                stored.upload(mapped);
            }
            return search(job, file, stored, rows, shell);
        } finally {
            remove(stored, shell);
        }
    }

    private Outcome search(Job job, Path file, @Nullable RedisGraph stored, Rows rows, Shell shell) {
        if (!spark.hasMaster()) {
            try (Records records = stored == null ? new GraphFile(file) : stored.open()) {
                return new Threads(ListCache.ofMegabytes(records, cache), count()).run(job, rows);
            }
        }
        try {
            var search = new Exchange.Search(job, count(), file.toString(), stored, cache);
            return (Outcome) new SparkProcess(spark, shell, new Exchange(file.resolveSibling(""))).run(search, rows);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot run Spark: " + e, e);
        }
    }

    private static void remove(RedisGraph stored, Shell shell) {
        try {
            stored.close();
        } catch (UncheckedIOException e) {
            shell.progress("The graph's keys are left to expire. " + e.getMessage());
        }
    }

    private static RedisGraph inRedis(String url, Shell shell) {
        return new RedisGraph(url, shell.variable(PASSWORD_VARIABLE).orElse(null));
    }
}
