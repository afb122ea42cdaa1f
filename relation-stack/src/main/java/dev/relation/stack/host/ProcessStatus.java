package dev.relation.stack.host;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the system says of a live process. {@link ProcessHandle} will not do: it takes a zombie for alive, cannot tell
 * a stopped process, and gives start times that move when the clock is set.
 */
record ProcessStatus(long pid, String startTime, boolean frozen) {
    private static final boolean HAS_PROC = Files.exists(Path.of("/proc/self/stat"));

    /** Empty if the process has ended, even if its parent has not yet collected it. */
    static Optional<ProcessStatus> of(long pid) {
        try {
            return HAS_PROC ? fromProc(pid) : fromPs(pid);
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    /** Tells this process from a later one that is given the same pid. */
    String identity() {
        return pid + " " + startTime;
    }

    private static Optional<ProcessStatus> fromProc(long pid) throws IOException {
        String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
        List<String> fields = Splitter.on(' ').splitToList(stat.substring(stat.lastIndexOf(')') + 2));
        String state = fields.get(0);
        // The first thread turns zombie while the others may still hold the ports and the file locks.
        boolean ended = state.matches("[ZX]") && Integer.parseInt(fields.get(17)) <= 1;
        return ended ? Optional.empty() : Optional.of(new ProcessStatus(pid, fields.get(19), state.equals("T")));
    }

    private static Optional<ProcessStatus> fromPs(long pid) throws IOException {
        var ps = new ProcessBuilder("env", "LC_ALL=C", "TZ=UTC", "ps", "-o", "stat=,lstart=", "-p", "" + pid);
        try (var output = ps.start().inputReader(StandardCharsets.UTF_8)) {
            return output.lines()
                    .map(line -> line.strip().split(" +", 2))
                    .filter(fields -> !fields[0].startsWith("Z"))
                    .map(fields -> new ProcessStatus(pid, fields[1], fields[0].startsWith("T")))
                    .findFirst();
        }
    }
}
