package dev.relation.match.search;

import dev.relation.match.pattern.Shape;
import dev.relation.match.plan.Candidates;
import dev.relation.match.plan.Choice;
import dev.relation.match.plan.ListPlan;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs the loops of a {@link ListPlan}, and writes a row at each turn of the innermost. */
public final class Lister implements Tasks.Action {
    private record Source(UserSet set, int unlike) {}

    private final Frame frame;
    private final ListPlan plan;
    private final List<Source> loops;
    private final List<Source> picks;
    private final int loose;
    private final Rows rows;
    private final StringBuilder line = new StringBuilder();

    Lister(Frame frame, ListPlan plan, Function<Candidates, UserSet> sets, Rows rows) {
        this.frame = frame;
        this.plan = plan;
        this.rows = rows;
        Function<Choice, Source> source = choice -> new Source(sets.apply(choice.candidates()), choice.unlike());
        loops = plan.loops().stream().map(source).toList();
        picks = plan.sets().stream().map(ListPlan.Pick::choice).map(source).toList();
        loose = plan.sets().stream().mapToInt(pick -> pick.names().size()).sum();
    }

    @Override
    public boolean run(int user, int part, int parts) {
        frame.place(0, user);
        return rows.wantsMore() && loop(1, part, parts);
    }

    private boolean loop(int slot, int part, int parts) {
        if (slot > loops.size()) {
            return part > 0 || write();
        }
        Source source = loops.get(slot - 1);
        UserSet set = source.set;
        set.load();
        for (int i = set.from + part; i < set.to; i += parts) {
            if (!frame.holds(source.unlike, set.users[i])) {
                frame.place(slot, set.users[i]);
                if (!loop(slot + 1, 0, 1)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean write() {
        if (!canPick()) {
            return true;
        }
        line.setLength(0);
        for (int slot : plan.slots()) {
            line.append(frame.id(frame.users[slot])).append(',');
        }
        for (Source pick : picks) {
            members(pick).forEach(user -> line.append(frame.id(user)).append(' '));
            line.setCharAt(line.length() - 1, ',');
        }
        line.setLength(line.length() - 1);
        return rows.add(line);
    }

    /** By Hall's theorem, the row holds a match if any group of its sets has a user for each of their vertices. */
    private boolean canPick() {
        for (int group = 1; group < 1 << picks.size(); group++) {
            var users = new HashSet<Integer>();
            int needed = 0;
            for (int pick : Shape.members(group)) {
                members(picks.get(pick)).limit(loose).forEach(users::add);
                needed += plan.sets().get(pick).names().size();
            }
            if (users.size() < needed) {
                return false;
            }
        }
        return true;
    }

    private IntStream members(Source source) {
        source.set.load();
        return Arrays.stream(source.set.users, source.set.from, source.set.to)
                .filter(user -> !frame.holds(source.unlike, user));
    }
}
