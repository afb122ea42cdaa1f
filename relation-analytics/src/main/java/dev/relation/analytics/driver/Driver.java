package dev.relation.analytics.driver;

import dev.relation.analytics.request.Exchange;
import dev.relation.analytics.search.RowPlugin;
import dev.relation.analytics.search.SparkSearch;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaSparkContext;

/** The JVM that the command line starts. It does the request in an {@link Exchange}, and leaves the answer there. */
public final class Driver {
    private static volatile boolean wantsRows = true;

    private Driver() {}

    public static void main(String[] arguments) throws IOException {
        Thread.ofPlatform().daemon().start(Driver::listenToParent);

        var exchange = new Exchange(Path.of(arguments[0]));
        Exchange.write(exchange.answer(), answer(exchange));
        System.exit(0);
    }

    private static Serializable answer(Exchange exchange) throws IOException {
        var request = (Exchange.Request) Exchange.read(exchange.request());
        var settings = new HashMap<>(request.sparkSettings());
        if (request.work() instanceof Exchange.Search) {
            settings.merge("spark.plugins", RowPlugin.class.getName(), (theirs, ours) -> theirs + "," + ours);
            // Kryo takes no record, and an outcome is one.
            settings.put("spark.serializer", "org.apache.spark.serializer.JavaSerializer");
        }
        try (JavaSparkContext spark = Sparks.start(settings)) {
            return switch (request.work()) {
                case Exchange.Analyze analyze -> StagedAnalysis.run(spark, analyze, exchange);
                case Exchange.Search search -> SparkSearch.run(spark, search, Driver::print);
            };
        } catch (IllegalArgumentException e) {
            return new Exchange.Failed(reason(e));
        } catch (Exception e) { // Scala throws checked exceptions undeclared
            return new Exchange.Failed("Spark failed: " + reason(e));
        }
    }

    /** In one call, so that no line of the log comes between. */
    private static boolean print(String rows) {
        System.out.print(rows.lines().map(row -> Exchange.ROW + row + '\n').collect(Collectors.joining()));
        return wantsRows;
    }

    /** Spark puts whole stack traces in its messages. */
    private static String reason(Exception failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                .lines()
                .findFirst()
                .orElse(failure.toString());
    }

    /** The command line holds standard input open, so its end means that even a killed one is gone. */
    private static void listenToParent() {
        try {
            while (System.in.read() == Exchange.ENOUGH) {
                wantsRows = false;
            }
        } catch (IOException gone) {
            // That is an end too.
        }
        System.exit(1);
    }
}
