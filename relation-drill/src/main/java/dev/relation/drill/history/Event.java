package dev.relation.drill.history;

import java.util.List;

/** A message of {@code relation.events}. */
public sealed interface Event {
    String id();

    /**
     * What happened to a relation.
     *
     * @param type such as {@code followed}
     * @param since in milliseconds, or 0 if the event ends something
     */
    record Change(String id, String type, long user, long other, int slot, long version, long since, boolean accepted)
            implements Event {}

    record Erased(String id, long user) implements Event {}

    /** Its time is in microseconds, as that of a {@link Span} is. */
    record Reset(String id, long time, List<Integer> slots) implements Event {}
}
