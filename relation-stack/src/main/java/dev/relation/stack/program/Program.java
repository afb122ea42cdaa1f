package dev.relation.stack.program;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One server of a stack. It keeps its files in a folder of its own, and what it stores in {@code data} under that. */
public interface Program {
    String DATA = "data";

    List<Integer> ports();

    /** Fetches and sets up whatever is missing, with tools' output going to the log, and gives the command to run. */
    List<String> prepare(Path folder, Path log) throws IOException, InterruptedException;

    /** Asks the server whether it takes requests. */
    boolean probe() throws IOException;

    default boolean isReady() {
        try {
            return probe();
        } catch (IOException notYet) {
            return false;
        }
    }

    /** Runs once after each start, when the server has become ready. */
    default void started(Path folder) throws IOException {}
}
