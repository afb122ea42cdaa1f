package dev.relation.stack.host;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something that gives no signal. */
public final class Wait {
    private static final Duration POLL = Duration.ofMillis(50);

    private Wait() {}

    /** Whether the condition came true within the limit. */
    public static boolean until(Duration limit, BooleanSupplier condition) throws InterruptedException {
        long started = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - started > limit.toNanos()) {
                return false;
            }
            Thread.sleep(POLL);
        }
        return true;
    }
}
