package dev.relation.stack.host;

import java.io.IOException;

/** Work on files and processes, which may fail or be interrupted. */
@FunctionalInterface
public interface Io {
    void run() throws IOException, InterruptedException;

    /** Runs the work, and reports a failure as "could not {@code what}". */
    static void attempt(String what, Io work) {
        try {
            work.run();
        } catch (IOException e) {
            throw new StackException("could not " + what + ": " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StackException("could not " + what + ": interrupted", e);
        }
    }
}
