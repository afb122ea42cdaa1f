package dev.relation.analytics.search;

import dev.relation.analytics.request.Exchange;
import dev.relation.match.Outcome;
import dev.relation.match.graph.GraphFile;
import dev.relation.match.graph.ListCache;
import dev.relation.match.graph.Records;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** A search as one stage with no shuffle. Of n tasks, each runs every nth share, so the heavy ones are spread. */
public final class SparkSearch {
    private static @Nullable ListCache cache;

    private SparkSearch() {}

    /**
     * The context needs the {@link RowPlugin}, and serves this search only.
     *
     * @param rows takes whole lines, perhaps none, and says whether it wants more
     */
    public static Outcome run(JavaSparkContext spark, Exchange.Search search, Predicate<String> rows) {
        RowPlugin.deliverTo(new RowReceiver(rows));
        if (search.store() == null) {
            spark.addFile(search.file());
        }
        return spark.parallelize(IntStream.range(0, search.tasks()).boxed().toList(), search.tasks())
                .map(task -> runTask(search, task))
                .reduce(Outcome::plus);
    }

    private static Outcome runTask(Exchange.Search search, int task) {
        var shares = IntStream.iterate(task, share -> share + search.tasks()).iterator();
        var rows = new RowSender(task, RowPlugin::ask);
        Outcome outcome = search.job().run(cacheOfThisProcess(search), shares::nextInt, rows);
        rows.send();
        return outcome;
    }

    /** It stays open, since the executor ends with the search. */
    private static synchronized ListCache cacheOfThisProcess(Exchange.Search search) {
        if (cache == null) {
            Records records = search.store() != null
                    ? search.store().open()
                    : new GraphFile(Path.of(
                            SparkFiles.get(Path.of(search.file()).getFileName().toString())));
            cache = ListCache.ofMegabytes(records, search.cacheMegabytes());
        }
        return cache;
    }
}
