package dev.relation.core.guard;

import java.util.List;

/** A store whose guards can be watched. */
public interface Guarded {
    /** One guard for each breaker that there is now. Asks no server. */
    List<Guard> guards();
}
