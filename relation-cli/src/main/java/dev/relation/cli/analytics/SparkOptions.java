package dev.relation.cli.analytics;

import static com.google.common.base.Preconditions.checkArgument;

import dev.relation.cli.shell.Shell;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where Spark runs. */
final class SparkOptions {
    /** Work is cut up before the size of a cluster is known. */
    static final int CLUSTER_TASKS = 64;

    private static final String SECRET_VARIABLE = "RELATION_SPARK_SECRET";
    private static final String IN_PROCESS = "local(\\[(\\*|[1-9]\\d*)])?";
    private static final String LOCAL_CLUSTER = "local-cluster\\[[1-9]\\d*,[1-9]\\d*,[1-9]\\d*]";
    private static final String STANDALONE = "spark://\\S+:\\d+";
    private static final String ON_LOOPBACK = "local.*|spark://(127\\.0\\.0\\.1|localhost):\\d+";

    @Option(
            names = "--master",
            paramLabel = "URL",
            description = "Where Spark runs: spark://HOST:PORT, local[THREADS] or local-cluster[EXECUTORS,CORES,MB].")
    @Nullable
    String master;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A setting of Spark. May be repeated.")
    Map<String, String> chosen = new HashMap<>();

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "The heap of Spark's driver, such as 8g. Default: half of this machine's memory.")
    @Nullable
    String memory;

    void check() {
        checkArgument(
                master().matches(String.join("|", IN_PROCESS, LOCAL_CLUSTER, STANDALONE)),
                "--master takes spark://HOST:PORT, local[THREADS] or local-cluster[EXECUTORS,CORES,MB];"
                        + " for YARN and Kubernetes, use spark-submit");
        checkArgument(
                memory == null || memory.matches("[1-9]\\d*[mMgG]"),
                "--memory takes a size such as 800m or 8g, not %s",
                memory);
    }

    boolean hasMaster() {
        return master != null;
    }

    boolean hasSettings() {
        return memory != null || !chosen.isEmpty();
    }

    boolean isStandalone() {
        return master().matches(STANDALONE);
    }

    boolean isLocalCluster() {
        return master().matches(LOCAL_CLUSTER);
    }

    boolean isOnLoopback() {
        return master().matches(ON_LOOPBACK);
    }

    String heapFlag() {
        return memory == null ? "-XX:MaxRAMPercentage=50" : "-Xmx" + memory;
    }

    /** Executors in other processes are sent the jars. */
    Map<String, String> settings(Shell shell, List<URI> jars) {
        var settings = new HashMap<String, String>();
        settings.put("spark.master", master());
        settings.put("spark.ui.enabled", "false");
        if (master().matches(IN_PROCESS)) {
            // The driver listens even then. Spark makes up the secret, which keeps this machine's other users out.
            settings.put("spark.authenticate", "true");
        } else {
            settings.put("spark.jars", jars.stream().map(URI::toString).collect(Collectors.joining(",")));
        }
        if (isStandalone()) {
            settings.put("spark.default.parallelism", Integer.toString(CLUSTER_TASKS));
        }
        shell.variable(SECRET_VARIABLE).ifPresent(secret -> {
            settings.put("spark.authenticate", "true");
            settings.put("spark.authenticate.secret", secret);
        });
        settings.putAll(chosen);
        return settings;
    }

    private String master() {
        return Objects.requireNonNullElse(master, "local[*]");
    }
}
