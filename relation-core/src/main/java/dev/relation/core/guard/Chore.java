package dev.relation.core.guard;

import com.google.common.base.Throwables;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Background work that repeats on a thread of its own. A failure is logged when it begins, not each time. */
public final class Chore implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Chore.class);

    private final Thread thread;
    private volatile boolean closed;

    /** Starts at once, and rests for {@code pause} after each round. */
    public Chore(String name, Duration pause, Runnable round) {
        this(name, Duration.ZERO, pause, round);
    }

    /** Rests for {@code delay} before the first round. */
    public Chore(String name, Duration delay, Duration pause, Runnable round) {
        thread = Thread.ofPlatform().name(name).daemon().start(() -> {
            rest(delay);
            repeat(name, pause, round);
        });
    }

    private static void rest(Duration pause) {
        try {
            Thread.sleep(pause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat(String name, Duration pause, Runnable round) {
        boolean failing = false;
        while (!closed) {
            try {
                round.run();
                if (failing) {
                    log.info("{} works again", name);
                }
                failing = false;
            } catch (RuntimeException | Error e) {
                if (!failing && !closed) {
                    log.warn(
                            "{} failed and will be retried: {}",
                            name,
                            Throwables.getRootCause(e).toString());
                    log.debug("The failure of {}", name, e);
                }
                failing = true;
            }
            if (pause.isPositive()) {
                rest(pause);
            }
        }
    }

    /** Interrupts the round under way, and waits briefly for it. */
    @Override
    public void close() {
        closed = true;
        thread.interrupt();
        try {
            thread.join(Duration.ofSeconds(2));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
