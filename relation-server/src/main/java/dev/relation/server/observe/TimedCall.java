package dev.relation.server.observe;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call over either protocol, from its arrival. Each is timed, and some are traced. */
public final class TimedCall {
    public interface Work<X extends Exception> {
        void run() throws X;
    }

    private final long start = System.nanoTime();
    private final CallMeters meters;
    private final @Nullable CallTrace trace;

    public TimedCall(CallMeters meters, Tracing tracing, Supplier<@Nullable String> parentHeader) {
        this.meters = meters;
        this.trace = tracing.begin(parentHeader).orElse(null);
    }

    /** Runs work on this thread, within the call's trace if it has one. */
    public <X extends Exception> void run(Work<X> work) throws X {
        if (trace == null) {
            work.run();
        } else {
            trace.within(() -> {
                work.run();
                return true;
            });
        }
    }

    /** Call it once. */
    public void end(Ending ending) {
        meters.record(ending, System.nanoTime() - start);
        if (trace != null) {
            trace.end(ending);
        }
    }
}
