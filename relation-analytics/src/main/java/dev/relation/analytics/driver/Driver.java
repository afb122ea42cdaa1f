package dev.relation.analytics.driver;

import dev.relation.analytics.request.Exchange;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.spark.api.java.JavaSparkContext;

/** The JVM that the command line starts. It does the request in an {@link Exchange}, and leaves the answer there. */
public final class Driver {
    private Driver() {}

    public static void main(String[] arguments) throws IOException {
        var orphaned = new Thread(Driver::exitWithParent);
        orphaned.setDaemon(true);
        orphaned.start();

        var exchange = new Exchange(Path.of(arguments[0]));
        Exchange.write(exchange.answer(), answer(exchange));
        System.exit(0);
    }

    private static Serializable answer(Exchange exchange) throws IOException {
        var request = (Exchange.Request) Exchange.read(exchange.request());
        try (JavaSparkContext spark = Sparks.start(request.sparkSettings())) {
            return StagedAnalysis.run(spark, (Exchange.Analyze) request.work(), exchange);
        } catch (IllegalArgumentException e) {
            return new Exchange.Failed(reason(e));
        } catch (Exception e) { // Scala throws checked exceptions undeclared
            return new Exchange.Failed("Spark failed: " + reason(e));
        }
    }

    /** Spark puts whole stack traces in its messages. */
    static String reason(Exception failure) {
        return Objects.requireNonNullElse(failure.getMessage(), failure.toString())
                .lines()
                .findFirst()
                .orElse(failure.toString());
    }

    /** The command line holds standard input open, so its end means that even a killed one is gone. */
    private static void exitWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException gone) {
            // That is an end too.
        }
        System.exit(1);
    }
}
