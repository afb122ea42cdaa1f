package dev.relation.counter;

import dev.relation.core.store.count.CountLedger;
import dev.relation.core.store.count.Counter;
import dev.relation.core.store.count.Stats;
import dev.relation.core.store.count.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The tallies that one transaction works on. However often a user's count moves, it is written once. */
final class TallySheet {
    private final List<Tally> stored;
    private final Map<Long, Tally> current = new HashMap<>();

    TallySheet(List<Tally> stored) {
        this.stored = stored;
        stored.forEach(tally -> set(tally, tally.followers(), tally.sequence()));
    }

    /** Returns the next number of the user's follower sequence. */
    long count(Counter.Transition transition) {
        Tally tally = tally(transition.user());
        // Only a damaged count can fall below zero, and the recount mends it.
        set(tally, Math.max(0, tally.followers() + transition.delta()), tally.sequence() + 1);
        return tally.sequence() + 1;
    }

    void correct(long user, long followers) {
        Tally tally = tally(user);
        set(tally, followers, tally.sequence());
    }

    void saveTo(CountLedger ledger) {
        List<Tally> changed = new ArrayList<>();
        Stats added = Stats.ZERO;
        for (Tally before : stored) {
            Tally after = tally(before.userId());
            if (!after.equals(before)) {
                changed.add(after);
                added = added.plus(after.share()).minus(before.share());
            }
        }
        if (!changed.isEmpty()) {
            ledger.save(changed, added);
        }
    }

    private Tally tally(long user) {
        return Objects.requireNonNull(current.get(user));
    }

    private void set(Tally tally, long followers, long sequence) {
        current.put(
                tally.userId(),
                new Tally(tally.userId(), tally.following(), followers, sequence, tally.following() > 0));
    }
}
