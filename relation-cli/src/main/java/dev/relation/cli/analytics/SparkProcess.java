package dev.relation.cli.analytics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.relation.analytics.request.Exchange;
import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.match.search.Rows;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Interruptible;
import dev.relation.stack.host.Tools;
import dev.relation.stack.install.Cache;
import dev.relation.stack.install.MavenProgram;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where Spark runs, and the JVM of its driver. Spark is never on this JVM's class path. */
final class SparkProcess {
    /** Work is cut up before the size of a cluster is known. */
    static final int CLUSTER_TASKS = 64;

    private static final String SECRET_VARIABLE = "RELATION_SPARK_SECRET";
    private static final String IN_PROCESS = "local(\\[(\\*|[1-9]\\d*)])?";
    private static final String LOCAL_CLUSTER = "local-cluster\\[[1-9]\\d*,[1-9]\\d*,[1-9]\\d*]";
    private static final String STANDALONE = "spark://\\S+:\\d+";
    private static final String ON_LOOPBACK = "local.*|spark://(127\\.0\\.0\\.1|localhost):\\d+";

    /** The JVM's own, and Spark's. */
    private static final Set<Integer> OUT_OF_MEMORY = Set.of(3, 52);

    private static final int STOP_SECONDS = 10;

    /** With fewer, a job ends before the optimizing compiler pays. */
    private static final long FEW_FOLLOWS = 500_000;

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
        if (!master().matches(String.join("|", IN_PROCESS, LOCAL_CLUSTER, STANDALONE))) {
            throw new IllegalArgumentException("--master takes spark://HOST:PORT, local[THREADS] or"
                    + " local-cluster[EXECUTORS,CORES,MB]; for YARN and Kubernetes, use spark-submit");
        }
        if (memory != null && !memory.matches("[1-9]\\d*[mMgG]")) {
            throw new IllegalArgumentException("--memory takes a size such as 800m or 8g, not " + memory);
        }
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

    /** Gives the answer to the work, after any rows that it streams. After Ctrl-C it ends Spark, and removes the exchange. */
    Object run(Shell shell, Exchange exchange, Exchange.Work work, Rows rows) throws IOException {
        try (var _ = new Interruptible()) {
            try {
                return answer(shell, exchange, work, rows);
            } catch (InterruptedException e) {
                // Spark may have written to the folder after the exit had begun to remove it.
                Folders.delete(exchange.folder());
                throw new Failure("interrupted", e);
            }
        }
    }

    private Object answer(Shell shell, Exchange exchange, Exchange.Work work, Rows rows)
            throws IOException, InterruptedException {
        Path jars = MavenProgram.SPARK.jars(Cache.ofUser(shell::progress));
        Path log = exchange.folder().resolve("spark.log");
        Exchange.write(exchange.request(), new Exchange.Request(settings(shell), work));
        var driver = new ProcessBuilder(command(exchange, work, jars)).redirectError(log.toFile());
        driver.environment().putAll(environment(exchange.folder(), jars));

        int status = await(driver.start(), shell, rows);
        if (OUT_OF_MEMORY.contains(status)) {
            throw new Failure("Spark ran out of memory: give it more with --memory");
        }
        if (status != 0) {
            throw Tools.failure("Spark ended with status " + status, log);
        }
        Object answer = Exchange.read(exchange.answer());
        if (answer instanceof Exchange.Failed(String reason)) {
            throw new Failure(reason);
        }
        return answer;
    }

    private static int await(Process driver, Shell shell, Rows rows) throws InterruptedException {
        Thread reader = Thread.ofPlatform().daemon().start(() -> relay(driver, shell, rows));
        try {
            reader.join();
            return driver.waitFor();
        } finally {
            // Through the handle, which leaves the streams open for the thread that reads them.
            driver.toHandle().destroy();
            if (!driver.waitFor(STOP_SECONDS, TimeUnit.SECONDS)) {
                driver.destroyForcibly().waitFor();
            }
        }
    }

    private static void relay(Process driver, Shell shell, Rows rows) {
        boolean wanted = true;
        for (var lines = driver.inputReader(UTF_8).lines().iterator(); lines.hasNext(); ) {
            String line = lines.next();
            if (!line.startsWith(Exchange.ROW)) {
                shell.progress(line);
            } else if (wanted && !rows.add(line.substring(Exchange.ROW.length()))) {
                wanted = false;
                sayEnough(driver);
            }
        }
    }

    private static void sayEnough(Process driver) {
        try {
            driver.getOutputStream().write(Exchange.ENOUGH);
            driver.getOutputStream().flush();
        } catch (IOException ended) {
            // The search was over anyway.
        }
    }

    private String master() {
        return Objects.requireNonNullElse(master, "local[*]");
    }

    private Map<String, String> settings(Shell shell) {
        var settings = new HashMap<String, String>();
        settings.put("spark.master", master());
        settings.put("spark.ui.enabled", "false");
        if (master().matches(IN_PROCESS)) {
            // The driver listens even then. Spark makes up the secret, which keeps this machine's other users out.
            settings.put("spark.authenticate", "true");
        } else {
            settings.put("spark.jars", neededJars().map(URI::toString).collect(Collectors.joining(",")));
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

    private List<String> command(Exchange exchange, Exchange.Work work, Path jars) throws IOException {
        Path options = Files.write(
                exchange.folder().resolve("jvm.options"),
                Resources.toByteArray(Resources.getResource(Exchange.class, "jvm.options")));
        List<String> classPath = Stream.concat(
                        Stream.of(jars + "/*"),
                        neededJars().map(jar -> Path.of(jar).toString()))
                .toList();
        boolean brief = work instanceof Exchange.Analyze analyze && analyze.follows() < FEW_FOLLOWS;
        return List.of(
                Tools.java(),
                "@" + options,
                memory == null ? "-XX:MaxRAMPercentage=50" : "-Xmx" + memory,
                "-XX:TieredStopAtLevel=" + (brief ? 1 : 4),
                "-XX:+ExitOnOutOfMemoryError",
                "-Djava.io.tmpdir=" + exchange.folder(),
                "-cp",
                String.join(File.pathSeparator, classPath),
                Exchange.DRIVER,
                exchange.folder().toString());
    }

    private Map<String, String> environment(Path folder, Path jars) throws IOException {
        var environment = new HashMap<String, String>();
        if (master().matches(ON_LOOPBACK)) {
            environment.put("SPARK_LOCAL_IP", "127.0.0.1");
        }
        if (master().matches(LOCAL_CLUSTER)) {
            // Its workers start their executors from what looks like an installed Spark.
            Files.createSymbolicLink(folder.resolve("jars"), jars);
            Files.createFile(folder.resolve("RELEASE"));
            environment.put("SPARK_HOME", folder.toString());
            environment.put("SPARK_SCALA_VERSION", "2.13");
            environment.put("JAVA_HOME", System.getProperty("java.home"));
        }
        return environment;
    }

    /** Ours, and those of the matcher's libraries that Spark lacks. Each is found by one of its classes. */
    private static Stream<URI> neededJars() {
        return Stream.<Class<?>>of(
                        Exchange.class,
                        Rows.class,
                        it.unimi.dsi.fastutil.ints.IntList.class,
                        redis.clients.jedis.RedisClient.class,
                        redis.clients.authentication.core.Token.class,
                        org.apache.commons.pool2.ObjectPool.class,
                        org.json.JSONObject.class)
                .map(type -> URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
