package dev.relation.core.guard;

import com.google.common.base.Throwables;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Background work that repeats on a thread of its own. In a run of failures, each cause is logged once. */
public final class Chore implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Chore.class);
    private static final int MAX_CAUSES = 10;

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
        Set<String> causes = new HashSet<>();
        while (!closed) {
            try {
                round.run();
                if (!causes.isEmpty()) {
                    log.info("{} works again", name);
                }
                causes.clear();
            } catch (RuntimeException | Error e) {
                String cause = Throwables.getRootCause(e).toString();
                // Times and counts differ from one try to the next.
                if (!closed && causes.size() < MAX_CAUSES && causes.add(cause.replaceAll("\\d+", ""))) {
                    log.warn("{} failed and will be retried: {}", name, cause);
                    log.debug("The failure of {}", name, e);
                }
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
