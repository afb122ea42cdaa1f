package dev.relation.drill.check;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.Event;
import dev.relation.drill.history.History;
import dev.relation.drill.history.ListKind;
import dev.relation.drill.history.Published;
import dev.relation.drill.history.Value;
import dev.relation.drill.history.Write;
import dev.relation.stack.plan.Extra;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Checks that the events give the graph of the last audit, and tell each change once unless a reset had to cover it. */
record EventCheck(History history, Consumer<Violation> found) {
    private static final Set<ListKind> OWN_LISTS =
            EnumSet.of(ListKind.FOLLOWING, ListKind.REQUESTED, ListKind.BLOCKING, ListKind.MUTING);

    void check(Published published) {
        checkGraph(published.events());
        Optional<Event> reset = resetUnderLoad(published.events());
        if (reset.isEmpty()) {
            // A broker that was killed may have lost the position of a batch, which then comes again.
            List<Event> events = history.outages().stream()
                            .anyMatch(outage -> outage.fault().name().equals("kill-kafka"))
                    ? published.events().stream().distinct().toList()
                    : published.events();
            checkEachIsReal(events);
            checkNoneIsMissing(events);
        } else if (!grewWithKafkaOut()) {
            report("nothing called for the event " + reset.get().id());
        }
        // The drill sends no command that could be refused.
        published.deadLetters().forEach(letter -> found.accept(new Violation(Promise.P7, "a dead letter: " + letter)));
    }

    private void checkGraph(List<Event> events) {
        var replay = new Replay();
        events.forEach(replay::apply);
        Map<Fact, Long> truth = new HashMap<>();
        Maps.filterKeys(history.audits().getLast().lists(), walk -> OWN_LISTS.contains(walk.kind()))
                .forEach((walk, entries) -> entries.forEach(
                        entry -> truth.put(Fact.behind(walk, entry.user()).getFirst(), entry.since())));
        var difference = Maps.difference(replay.graph(), truth);
        difference.entriesOnlyOnLeft().keySet().forEach(fact -> report("only the events say that " + fact));
        difference.entriesOnlyOnRight().keySet().forEach(fact -> report("only MySQL says that " + fact));
        difference
                .entriesDiffering()
                .forEach((fact, since) -> report("%s since %d by the events, but since %d in MySQL"
                        .formatted(fact, since.leftValue(), since.rightValue())));
    }

    private void checkEachIsReal(List<Event> events) {
        var replay = new Replay();
        Set<String> ids = new HashSet<>();
        for (Event event : events) {
            if (!ids.add(event.id())) {
                report("two events have the id " + event.id());
            } else if (event instanceof Event.Change change && !replay.isTransition(change)) {
                report(change + " does not follow from the event before it");
            } else if (event instanceof Event.Change change && !replay.isInOrder(change)) {
                report(change + " has no higher version than the event before it");
            }
            replay.apply(event);
        }
    }

    /** A follow and its unfollow could both be missing with no trace in the rest, so the writes are counted. */
    private void checkNoneIsMissing(List<Event> events) {
        Multiset<Fact> told = HashMultiset.create();
        Multiset<Long> erasures = HashMultiset.create();
        for (Event event : events) {
            switch (event) {
                case Event.Change change -> told.add(beginningOrEnd(Replay.madeBy(change)));
                case Event.Erased erased -> erasures.add(erased.user());
                case Event.Reset _ -> {}
            }
        }
        long audited = history.audits().getLast().truth().getFirst().span().start();
        for (Write write : history.writes()) {
            if (!write.isAcknowledgedBy(audited)) {
                continue;
            }
            Optional<Fact> fact = Fact.madeBy(write);
            if (write.changed() && fact.isPresent() && !told.remove(beginningOrEnd(fact.get()))) {
                report("there are fewer events than changes like " + write);
            }
            int erased = erasures.count(write.command().user());
            if (write.command().action() == Action.ERASE && erased != 1) {
                report(erased + " events tell of " + write);
            }
        }
    }

    /** The answer to a follow may show a later state than the one that it wrote. */
    private static Fact beginningOrEnd(Fact fact) {
        return new Fact(fact.cell(), Value.of(fact.value() != Value.NONE, false));
    }

    /** A new stack begins with resets, before its first write. */
    private Optional<Event> resetUnderLoad(List<Event> events) {
        long loaded = history.writes().stream()
                .mapToLong(write -> write.span().start())
                .min()
                .orElse(Long.MAX_VALUE);
        return events.stream()
                .filter(event -> event instanceof Event.Reset reset && reset.time() > loaded)
                .findFirst();
    }

    private boolean grewWithKafkaOut() {
        return history.move().stream()
                .anyMatch(move -> history.outages().stream()
                        .anyMatch(outage -> outage.fault().target().equals(Extra.KAFKA.member())
                                && outage.span().overlaps(move.span())));
    }

    private void report(String what) {
        found.accept(new Violation(Promise.P2, what));
    }
}
