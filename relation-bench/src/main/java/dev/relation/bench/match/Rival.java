package dev.relation.bench.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.relation.bench.load.WrongAnswer;
import dev.relation.match.graph.Records;
import dev.relation.match.pattern.Pattern;
import dev.relation.stack.host.Io;
import java.io.Writer;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** Another engine, as a program that the user brings. */
final class Rival {
    private static final int NO_SUCH_PATTERN = 3;

    private Rival() {}

    /** Each link once, between ranks. */
    static Path writeEdges(Records records, Path file) {
        Io.attempt("write " + file, () -> {
            try (Writer out = Files.newBufferedWriter(file)) {
                for (int user = 0; user < records.users(); user++) {
                    int[] record = records.of(user);
                    for (int i = Records.HEAD; i < record.length; i++) {
                        int other = Records.neighbour(record[i]);
                        out.write(other > user ? user + " " + other + "\n" : "");
                    }
                }
            }
        });
        return file;
    }

    static Optional<Timed> count(Path program, Path edges, Pattern pattern, int threads) {
        var answer = new AtomicReference<Optional<Timed>>(Optional.empty());
        Io.attempt("run " + program, () -> {
            Process process = new ProcessBuilder("" + program, "" + edges, pattern.edges(), "" + threads)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String printed = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != NO_SUCH_PATTERN) {
                if (process.exitValue() != 0 || !printed.matches("\\d+ \\d[\\d.e-]*")) {
                    throw new WrongAnswer(program + " failed, or did not print a count and seconds: " + printed);
                }
                String[] words = printed.split(" ", 2);
                answer.set(Optional.of(new Timed(new BigInteger(words[0]), Double.parseDouble(words[1]))));
            }
        });
        return answer.get();
    }
}
