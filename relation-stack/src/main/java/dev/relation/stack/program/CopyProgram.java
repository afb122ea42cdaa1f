package dev.relation.stack.program;

import dev.relation.stack.host.Daemon;
import java.io.IOException;
import java.nio.file.Path;

/** A store that holds only a copy of the truth, so that it may be wiped or set back. */
public interface CopyProgram extends Program {
    /** Fills {@code target}, a new folder, with what can later stand in for {@code data}. The server stays up. */
    void backUp(Daemon server, Path data, Path target) throws IOException, InterruptedException;
}
