package dev.relation.tests;

import com.google.common.base.Suppliers;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.plan.Extra;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** The MySQL shards, Redis, Neo4j, Kafka and OpenSearch that all tests share. A test that breaks one of them mends it before it ends. */
public final class SharedStack {
    private static final Supplier<Stack> STACK = Suppliers.memoize(SharedStack::start);
    private static final List<Runnable> USERS = new CopyOnWriteArrayList<>();

    private SharedStack() {}

    static void stopFirst(Runnable stop) {
        USERS.add(stop);
    }

    public static Stack get() {
        return STACK.get();
    }

    private static Stack start() {
        try {
            Path home = Files.createTempDirectory("relation-tests");
            Stack stack = Stack.up(home, StackOptions.defaults().withFreePorts().withExtras(Extra.values()));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                USERS.forEach(Runnable::run);
                stack.purge();
            }));
            return stack;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
