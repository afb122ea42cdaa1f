package dev.relation.core.lane;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Side;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whole source transactions, in binlog order. There may be none, and then only the position moves.
 *
 * @param from the position that the copy must be at, or null if it must have none
 * @param people empty but for an outlet
 */
public record ChangeBatch(@Nullable Position from, Position to, List<EdgeChange> changes, List<PersonChange> people) {
    public ChangeBatch(@Nullable Position from, Position to, List<EdgeChange> changes) {
        this(from, to, changes, List.of());
    }

    /** The state in which the batch leaves each row of {@code following} that it changes. */
    public Collection<Edge> finalEdges() {
        Map<Pair, Edge> last = new LinkedHashMap<>();
        for (EdgeChange change : changes) {
            if (change.side() == Side.OUT) {
                last.put(change.after().pair(), change.after());
            }
        }
        return last.values();
    }

    /** One statement may write a user's rows in another order than it numbered them, which would look like a gap. */
    public List<EdgeChange> inSequence() {
        return changes.stream()
                .sorted(Comparator.comparingLong(EdgeChange::owner)
                        .thenComparing(EdgeChange::side)
                        .thenComparingLong(EdgeChange::sequence))
                .toList();
    }
}
