package dev.relation.analytics.request;

import dev.relation.match.graph.RedisGraph;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The private folder through which the command line talks with the JVM that it starts for Spark. */
public record Exchange(Path folder) {
    /** The main class of that JVM, whose one argument is the folder. */
    public static final String DRIVER = "dev.relation.analytics.driver.Driver";

    /** Begins each line of that JVM's standard output that is a row. The other lines are progress. */
    public static final String ROW = "\036";

    /** Tells that JVM, on its standard input, that no more rows are wanted. */
    public static final int ENOUGH = '.';

    public record Request(Map<String, String> sparkSettings, Work work) implements Serializable {}

    public sealed interface Work extends Serializable {}

    /** The work of analysing {@link Exchange#follows}. Its answer is a {@link Report}. */
    public record Analyze(Analysis analysis, long follows, boolean wantsRows) implements Work {}

    /** The work of matching a pattern, in the store or else in the graph file. Its answer is the job's outcome. */
    public record Search(
            dev.relation.match.Job job,
            int tasks,
            String file,
            @Nullable RedisGraph store,
            @Nullable Double cacheMegabytes)
            implements Work {}

    /** The answer to any work that could not be done. */
    public record Failed(String reason) implements Serializable {}

    public Path request() {
        return folder.resolve("request");
    }

    public Path answer() {
        return folder.resolve("answer");
    }

    /** Two big-endian longs for each follow, with no duplicate and no self-loop. */
    public Path follows() {
        return folder.resolve("follows");
    }

    /** CSV with no header, in no order. */
    public Path rows() {
        return folder.resolve("rows.csv");
    }

    public static void write(Path file, Serializable message) throws IOException {
        try (var out = new ObjectOutputStream(Files.newOutputStream(file))) {
            out.writeObject(message);
        }
    }

    public static Object read(Path file) throws IOException {
        try (var in = new ObjectInputStream(Files.newInputStream(file))) {
            return in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }
}
