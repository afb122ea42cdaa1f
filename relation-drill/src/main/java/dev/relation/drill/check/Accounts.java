package dev.relation.drill.check;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.History;
import dev.relation.drill.history.Write;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What the history says of privacy and erasure. */
final class Accounts {
    private final ListMultimap<Long, Write> writes = ArrayListMultimap.create();
    private final Map<Long, Long> erasedAt = new HashMap<>();

    Accounts(History history) {
        for (Write write : history.writes()) {
            if (write.mayHaveHappened()
                    && Fact.madeBy(write).isEmpty()
                    && write.command().action() != Action.RENAME) {
                writes.put(write.command().user(), write);
            }
            if (write.command().action() == Action.ERASE) {
                // Only a sync tells that an erasure is complete.
                history.syncs().stream()
                        .filter(sync -> write.isAcknowledgedBy(sync.start()))
                        .forEach(sync -> erasedAt.merge(write.command().user(), sync.end(), Math::min));
            }
        }
    }

    boolean ever(long user, Action action) {
        return all(user, action).findAny().isPresent();
    }

    boolean mayBeErased(long user, View view) {
        return writes.containsKey(user) && all(user, Action.ERASE).anyMatch(view::mayShow);
    }

    boolean isErased(long user, View view) {
        return erasedAt.getOrDefault(user, Long.MAX_VALUE) <= view.since();
    }

    /** Whether the user has gone public, after the last time that they can have gone private. */
    boolean wentPublic(long user, View view) {
        return all(user, Action.GO_PUBLIC)
                .filter(view::mustShow)
                .anyMatch(opening -> all(user, Action.GO_PRIVATE)
                        .allMatch(closing ->
                                closing.isAcknowledgedBy(opening.span().start())));
    }

    Stream<Write> of(long user) {
        return writes.get(user).stream();
    }

    private Stream<Write> all(long user, Action action) {
        return of(user).filter(write -> write.command().action() == action);
    }
}
