package dev.relation.stack.host;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds and runs other programs. */
public final class Tools {
    private static final int TAIL_BYTES = 3000;

    private Tools() {}

    /** The first of the named programs that is on the PATH. */
    public static Optional<Path> find(String... names) {
        var folders = Splitter.on(File.pathSeparator)
                .omitEmptyStrings()
                .splitToList(System.getenv().getOrDefault("PATH", ""));
        return Stream.of(names)
                .flatMap(name -> folders.stream().map(folder -> Path.of(folder, name)))
                .filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                .findFirst();
    }

    /** The launcher of the JDK that runs this code. */
    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Starts a program that reads nothing and appends all its output to the log, so it holds none of our pipes. */
    static Process start(ProcessBuilder program, Path log) throws IOException {
        return program.redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log.toFile()))
                .start();
    }

    /** Runs a program to its end, or ends it if this thread is interrupted. */
    public static void run(ProcessBuilder program, Path log) throws IOException, InterruptedException {
        await(start(program, log), program, log);
    }

    static void await(Process process, ProcessBuilder program, Path log) throws IOException, InterruptedException {
        try {
            if (process.waitFor() != 0) {
                throw failure(program.command().getFirst() + " failed", log);
            }
        } finally {
            process.destroyForcibly();
        }
    }

    /** A failure whose message ends with the last lines of the log. */
    public static StackException failure(String what, Path log) throws IOException {
        try (var file = new RandomAccessFile(log.toFile(), "r")) {
            var tail = new byte[(int) Math.min(file.length(), TAIL_BYTES)];
            file.seek(file.length() - tail.length);
            file.readFully(tail);
            return new StackException(
                    "%s. %s ends:%n%s".formatted(what, log, new String(tail, StandardCharsets.UTF_8).strip()));
        }
    }
}
