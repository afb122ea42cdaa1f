package dev.relation.drill.check;

import dev.relation.drill.history.History;
import dev.relation.drill.history.Outage;
import dev.relation.drill.history.Read;
import dev.relation.drill.history.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Judges a history against P1 to P7. */
public final class Checker {
    private Checker() {}

    /** Every violation, by promise. */
    public static List<Violation> check(History history) {
        List<Violation> found = new ArrayList<>();
        var model = new Model(history);
        var availability = new AvailabilityCheck(history.outages(), history.move(), found::add);
        for (Write write : history.writes()) {
            availability.check(write);
            new WriteCheck(model, found::add).check(write);
        }
        for (Read read : history.reads()) {
            availability.check(read);
            new ReadCheck(model, read, Promise.P4, View.of(read, true), View.of(read, false), found::add).check();
        }
        history.audits().forEach(new AuditCheck(model, found::add)::check);
        history.published().ifPresent(new EventCheck(history, found::add)::check);
        history.searched().ifPresent(new SearchCheck(history, model.accounts(), found::add)::check);
        for (Outage outage : history.outages()) {
            outage.complaints()
                    .forEach(complaint -> found.add(new Violation(Promise.P2, "after " + outage + ": " + complaint)));
            if (outage.takeoverMs() > Outage.TAKEOVER_LIMIT_MS) {
                found.add(new Violation(
                        Promise.P2,
                        "during %s: the other instances did not have every lane going within %d ms"
                                .formatted(outage, Outage.TAKEOVER_LIMIT_MS)));
            }
        }
        history.move()
                .ifPresent(move -> move.complaints()
                        .forEach(complaint -> found.add(new Violation(Promise.P2, "after the move: " + complaint))));
        found.sort(Comparator.comparing(Violation::promise));
        return List.copyOf(found);
    }
}
