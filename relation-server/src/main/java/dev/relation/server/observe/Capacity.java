package dev.relation.server.observe;

import io.micrometer.core.instrument.Counter;
import java.util.concurrent.Semaphore;

/** A bound on the calls at work. Virtual threads would otherwise take on any number. */
public final class Capacity {
    private final Semaphore free;
    private final Counter shed;

    Capacity(int limit, Counter shed) {
        this.free = new Semaphore(limit);
        this.shed = shed;
    }

    /** Takes a place, which the caller must {@link #leave}, or else counts the call as shed. It never waits. */
    public boolean tryEnter() {
        if (free.tryAcquire()) {
            return true;
        }
        shed.increment();
        return false;
    }

    public void leave() {
        free.release();
    }
}
