package dev.relation.cdc.binlog;

import dev.relation.core.consistency.GtidSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One run of reading a binlog. It never restarts: its owner asks for its {@link #failure} and replaces it. */
public interface Tail {
    interface Starter {
        /**
         * Begins to read what follows {@code after}, and returns at once.
         *
         * @param schema the statements that define the captured tables at that point
         * @param sink takes every transaction in order, and may block to slow the reading down
         */
        Tail start(GtidSet after, List<String> schema, Consumer<Transaction> sink);
    }

    /** Why no more transactions will come, if so. An {@link UnreadableException} says that a new run would fail too. */
    Optional<RuntimeException> failure();

    /** Returns at once. The sink must not stay blocked. */
    void stop();
}
