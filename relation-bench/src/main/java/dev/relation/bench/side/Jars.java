package dev.relation.bench.side;

import java.nio.file.Path;

/** The programs that the benchmark runs. */
public record Jars(Path server, Path cli, Path baseline) {
    /** The command line names the first two, and the baseline is built beside the benchmark. */
    public static Jars ofThisRun() {
        return new Jars(
                property("relation.server.jar"),
                property("relation.cli.jar"),
                property("java.class.path").resolveSibling("relation-bench-baseline.jar"));
    }

    private static Path property(String name) {
        return Path.of(System.getProperty(name, name)).toAbsolutePath();
    }
}
