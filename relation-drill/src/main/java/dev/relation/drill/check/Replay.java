package dev.relation.drill.check;

import dev.relation.drill.history.Event;
import dev.relation.drill.history.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The graph that a consumer builds from the events. */
final class Replay {
    /** The last event of each cell. */
    private final Map<Cell, Event.Change> last = new HashMap<>();

    static Fact madeBy(Event.Change change) {
        var follow = Cell.follow(change.user(), change.other());
        var block = Cell.block(change.user(), change.other());
        var mute = Cell.mute(change.user(), change.other());
        return switch (change.type()) {
            case "followed" -> new Fact(follow, Value.HOLDS);
            case "requested" -> new Fact(follow, Value.REQUESTED);
            case "unfollowed", "unrequested" -> new Fact(follow, Value.NONE);
            case "blocked" -> new Fact(block, Value.HOLDS);
            case "unblocked" -> new Fact(block, Value.NONE);
            case "muted" -> new Fact(mute, Value.HOLDS);
            case "unmuted" -> new Fact(mute, Value.NONE);
            default -> throw new IllegalStateException("An event of an unknown type: " + change);
        };
    }

    void apply(Event event) {
        switch (event) {
            case Event.Change change -> last.put(madeBy(change).cell(), change);
            case Event.Reset reset -> {
                Set<Integer> slots = Set.copyOf(reset.slots());
                last.values().removeIf(change -> slots.contains(change.slot()));
            }
            case Event.Erased _ -> {}
        }
    }

    /** Whether the change begins from the value that its cell now has. */
    boolean isTransition(Event.Change change) {
        Event.Change previous = last.get(madeBy(change).cell());
        Value before = previous == null ? Value.NONE : madeBy(previous).value();
        return before
                == switch (change.type()) {
                    case "followed" -> change.accepted() ? Value.REQUESTED : Value.NONE;
                    case "unrequested" -> Value.REQUESTED;
                    case "unfollowed", "unblocked", "unmuted" -> Value.HOLDS;
                    default -> Value.NONE;
                };
    }

    /** One write can change two cells of a pair, as a block that ends a follow does, and gives both its version. */
    boolean isInOrder(Event.Change change) {
        Cell own = madeBy(change).cell();
        for (Cell.Tie tie : Cell.Tie.values()) {
            Event.Change previous = last.get(new Cell(own.from(), tie, own.to()));
            if (previous != null && change.version() < previous.version() + (tie == own.tie() ? 1 : 0)) {
                return false;
            }
        }
        return true;
    }

    /** Each follow, request, block and mute, with its time. */
    Map<Fact, Long> graph() {
        Map<Fact, Long> graph = new HashMap<>();
        last.values().forEach(change -> graph.put(madeBy(change), change.since()));
        graph.keySet().removeIf(fact -> fact.value() == Value.NONE);
        return graph;
    }
}
