package dev.relation.stack.install;

import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;

/** MySQL, Redis and OpenSearch, from conda-forge. */
public final class CondaPrograms {
    public static final String MYSQL_VERSION = "9.6";
    public static final String REDIS_VERSION = "8.8";
    public static final String OPENSEARCH_VERSION = "3.5.0";

    private static final String NAME = "mysql-" + MYSQL_VERSION + "-redis-" + REDIS_VERSION;

    private CondaPrograms() {}

    /** Whether MySQL and Redis are installed or can be. */
    public static boolean areAvailable(Cache cache) {
        return cache.has(NAME) || conda().isPresent();
    }

    /** The path of one of their programs, such as {@code mysqld}, fetched on first use. */
    public static String path(Cache cache, String program) throws IOException, InterruptedException {
        return bin(cache, NAME, "mysql-server=" + MYSQL_VERSION, "redis-server=" + REDIS_VERSION)
                .resolve(program)
                .toString();
    }

    /** The folder of OpenSearch's {@code lib} and {@code modules}, fetched on first use and without a JDK of its own. */
    public static Path openSearch(Cache cache) throws IOException, InterruptedException {
        return bin(cache, "opensearch-" + OPENSEARCH_VERSION, "--no-deps", "opensearch=" + OPENSEARCH_VERSION)
                .resolveSibling("libexec/opensearch");
    }

    /** The folder of {@code mysql}, {@code mysqldump} and {@code mysqlbinlog}, which no stack needs in order to run. */
    public static Path mysqlClients(Cache cache) throws IOException, InterruptedException {
        return bin(cache, "mysql-client-" + MYSQL_VERSION, "mysql-client=" + MYSQL_VERSION);
    }

    /** The folder of the packages' programs, fetched on first use under this name. */
    public static Path bin(Cache cache, String name, String... packages) throws IOException, InterruptedException {
        return cache.get(name, prefix -> install(prefix, cache.root().resolve(name + ".log"), packages))
                .resolve("bin");
    }

    private static void install(Path prefix, Path log, String... packages) throws IOException, InterruptedException {
        Path conda = conda().orElseThrow(
                        () -> new StackException("install micromamba (https://mamba.readthedocs.io) or Docker, to get "
                                + prefix.getFileName() + " from"));
        var create = new ProcessBuilder(
                conda.toString(),
                "create",
                "--yes",
                "--prefix=" + prefix,
                "--override-channels",
                "--channel=conda-forge");
        Collections.addAll(create.command(), packages);
        Tools.run(create, log);
    }

    private static Optional<Path> conda() {
        return Tools.find("micromamba", "mamba", "conda");
    }
}
