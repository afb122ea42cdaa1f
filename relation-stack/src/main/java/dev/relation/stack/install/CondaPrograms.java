package dev.relation.stack.install;

import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** MySQL and Redis, from conda-forge. */
public final class CondaPrograms {
    public static final String MYSQL_VERSION = "9.6";
    public static final String REDIS_VERSION = "8.8";

    private static final String NAME = "mysql-" + MYSQL_VERSION + "-redis-" + REDIS_VERSION;

    private CondaPrograms() {}

    /** Whether they are installed or can be. */
    public static boolean areAvailable(Cache cache) {
        return cache.has(NAME) || conda().isPresent();
    }

    /** The path of one of their programs, such as {@code mysqld}, fetched on first use. */
    public static String path(Cache cache, String program) throws IOException, InterruptedException {
        Path prefix = cache.get(NAME, folder -> install(folder, cache.root().resolve(NAME + ".log")));
        return prefix.resolve("bin").resolve(program).toString();
    }

    private static void install(Path prefix, Path log) throws IOException, InterruptedException {
        Path conda = conda().orElseThrow(() -> new StackException(
                "install micromamba (https://mamba.readthedocs.io) or Docker, to get MySQL and Redis from"));
        Tools.run(
                new ProcessBuilder(
                        conda.toString(),
                        "create",
                        "--yes",
                        "--prefix=" + prefix,
                        "--override-channels",
                        "--channel=conda-forge",
                        "mysql-server=" + MYSQL_VERSION,
                        "redis-server=" + REDIS_VERSION),
                log);
    }

    private static Optional<Path> conda() {
        return Tools.find("micromamba", "mamba", "conda");
    }
}
