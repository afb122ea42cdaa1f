package dev.relation.stack.program;

import dev.relation.stack.host.Daemon;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.StackException;
import java.io.IOException;
import java.nio.file.Path;

/** A store that holds only a copy of the truth, so that it may be wiped or set back. */
public interface CopyProgram extends Program {
    static CopyProgram require(Program program, String name) {
        if (program instanceof CopyProgram copy) {
            return copy;
        }
        throw new StackException(
                name + " is not a copy: only redis, neo4j, kafka and search can be wiped, backed up or restored");
    }

    /**
     * Fills {@code target}, a new folder, with what can later stand in for {@code data}. The server stays up. Its files
     * while frozen will do, since they are what a crash would leave.
     */
    default void backUp(Daemon server, Path data, Path target) throws IOException, InterruptedException {
        server.freeze();
        try {
            Folders.copy(data, target);
        } finally {
            server.thaw();
        }
    }
}
