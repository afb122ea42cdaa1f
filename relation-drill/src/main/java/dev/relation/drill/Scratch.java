package dev.relation.drill;

import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.host.Interruptible;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** A stack in a temporary folder, which is gone once the work ends or the JVM is told to. */
final class Scratch {
    interface Work<T> {
        T on(Stack stack) throws IOException, InterruptedException;
    }

    private Scratch() {}

    static <T> T run(StackOptions options, Work<T> work) throws IOException, InterruptedException {
        try (var _ = new Interruptible()) {
            Path home = Files.createTempDirectory("relation-drill-");
            try {
                return work.on(Stack.up(home, options.withFreePorts().withShards(2)));
            } finally {
                // On another thread, where the interrupt cannot cut it short.
                CompletableFuture.runAsync(() -> Stack.open(home, options).ifPresent(Stack::purge))
                        .join();
            }
        }
    }
}
