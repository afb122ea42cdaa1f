package dev.relation.stack.host;

import java.util.concurrent.CompletableFuture;

/** While one is open, Ctrl-C or SIGTERM interrupts the thread that opened it, and the JVM waits for it to be closed. */
public final class Interruptible implements AutoCloseable {
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

    public Interruptible() {
        Thread worker = Thread.currentThread();
        // The hook stays registered, since it cannot be removed during a shutdown; once closed it does nothing.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!closed.isDone()) {
                worker.interrupt();
                closed.join();
            }
        }));
    }

    /** Waits for work that runs on another thread, where the interrupt cannot cut it short. */
    public static void cleanUp(Io work) {
        CompletableFuture.runAsync(() -> Io.attempt("clean up", work)).join();
    }

    @Override
    public void close() {
        closed.complete(true);
    }
}
