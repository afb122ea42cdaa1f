package dev.relation.bench.intake;

import dev.relation.stack.host.Io;
import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Tools;
import dev.relation.stack.member.Member;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Weighs a server's heap. It forces a full collection, since what a young one leaves is partly old garbage. */
final class Heap {
    private static final String LOG = "gc.log";
    private static final Pattern PROCESS = Pattern.compile("^\\[(\\d+)]");
    private static final Pattern LEFT = Pattern.compile("Pause Full .*->(\\d+)M");

    private Heap() {}

    /** Fixes the size, and logs collections in the server's folder. */
    static List<String> flags(int megabytes) {
        return List.of("-Xms" + megabytes + "m", "-Xmx" + megabytes + "m", "-Xlog:gc:file=" + LOG + ":pid");
    }

    static long liveMb(Member server) {
        Path log = server.log().resolveSibling(LOG);
        String jcmd = Path.of(Tools.java()).resolveSibling("jcmd").toString();
        var collect = new ProcessBuilder(jcmd, Long.toString(last(PROCESS, log)), "GC.run");
        Io.attempt("collect the server's heap", () -> Tools.run(collect, log.resolveSibling("jcmd.log")));
        return last(LEFT, log);
    }

    private static long last(Pattern number, Path log) {
        try {
            return Files.readAllLines(log).reversed().stream()
                    .flatMap(line -> number.matcher(line).results())
                    .mapToLong(found -> Long.parseLong(found.group(1)))
                    .findFirst()
                    .orElseThrow(() -> new StackException(log + " has no line like " + number));
        } catch (IOException e) {
            throw new StackException("could not read " + log + ": " + e, e);
        }
    }
}
