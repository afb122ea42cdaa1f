package dev.relation.match.plan;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Nested loops, for the slots from 1, that reach each match once.
 *
 * @param sets what is left for the vertices that have no loop
 * @param names of the vertices in the slots from 0
 * @param slots the slots in the order of their columns, which come before those of the sets
 */
public record ListPlan(List<Choice> loops, List<Pick> sets, List<String> names, List<Integer> slots)
        implements Serializable {
    /** Vertices that are alike, and take any users of the choice. */
    public record Pick(List<String> names, Choice choice) implements Serializable {}

    public List<String> columns() {
        return Stream.concat(slots.stream().map(names::get), sets.stream().map(pick -> String.join(" ", pick.names)))
                .toList();
    }
}
