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
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The JVM of Spark's driver. Spark is never on this JVM's class path. */
record SparkProcess(SparkOptions options, Shell shell, Exchange exchange) {
    /** The JVM's own, and Spark's. */
    private static final Set<Integer> OUT_OF_MEMORY = Set.of(3, 52);

    private static final int STOP_SECONDS = 10;

    /** With fewer, a job ends before the optimizing compiler pays. */
    private static final long FEW_FOLLOWS = 500_000;

    /** Gives the answer to the work, after any rows that it streams. After Ctrl-C it ends Spark, and removes the exchange. */
    Object run(Exchange.Work work, Rows rows) throws IOException {
        try (var _ = new Interruptible()) {
            try {
                return answer(work, rows);
            } catch (InterruptedException e) {
                // Spark may have written to the folder after the exit had begun to remove it.
                Folders.delete(exchange.folder());
                throw new Failure("interrupted", e);
            }
        }
    }

    private Object answer(Exchange.Work work, Rows rows) throws IOException, InterruptedException {
        Path jars = MavenProgram.SPARK.jars(Cache.ofUser(shell::progress));
        Path log = exchange.folder().resolve("spark.log");
        Exchange.write(exchange.request(), new Exchange.Request(options.settings(shell, neededJars()), work));
        var driver = new ProcessBuilder(command(work, jars)).redirectError(log.toFile());
        driver.environment().putAll(environment(jars));

        int status = await(driver.start(), rows);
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

    private int await(Process driver, Rows rows) throws InterruptedException {
        Thread reader = Thread.ofPlatform().daemon().start(() -> relay(driver, rows));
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

    private void relay(Process driver, Rows rows) {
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

    private List<String> command(Exchange.Work work, Path jars) throws IOException {
        Path flags = Files.write(
                exchange.folder().resolve("jvm.options"),
                Resources.toByteArray(Resources.getResource(Exchange.class, "jvm.options")));
        List<String> classPath = Stream.concat(
                        Stream.of(jars + "/*"),
                        neededJars().stream().map(jar -> Path.of(jar).toString()))
                .toList();
        boolean brief = work instanceof Exchange.Analyze analyze && analyze.follows() < FEW_FOLLOWS;
        return List.of(
                Tools.java(),
                "@" + flags,
                options.heapFlag(),
                "-XX:TieredStopAtLevel=" + (brief ? 1 : 4),
                "-XX:+ExitOnOutOfMemoryError",
                "-Djava.io.tmpdir=" + exchange.folder(),
                "-cp",
                String.join(File.pathSeparator, classPath),
                Exchange.DRIVER,
                exchange.folder().toString());
    }

    private Map<String, String> environment(Path jars) throws IOException {
        Path folder = exchange.folder();
        var environment = new HashMap<String, String>();
        if (options.isOnLoopback()) {
            environment.put("SPARK_LOCAL_IP", "127.0.0.1");
        }
        if (options.isLocalCluster()) {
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
    private static List<URI> neededJars() {
        return Stream.<Class<?>>of(
                        Exchange.class,
                        Rows.class,
                        it.unimi.dsi.fastutil.ints.IntList.class,
                        redis.clients.jedis.RedisClient.class,
                        redis.clients.authentication.core.Token.class,
                        org.apache.commons.pool2.ObjectPool.class,
                        org.json.JSONObject.class)
                .map(type -> URI.create(
                        type.getProtectionDomain().getCodeSource().getLocation().toString()))
                .toList();
    }
}
