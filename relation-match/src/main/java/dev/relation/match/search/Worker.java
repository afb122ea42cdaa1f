package dev.relation.match.search;

import dev.relation.match.graph.ListCache;
import dev.relation.match.plan.Candidates;
import dev.relation.match.plan.Count;
import dev.relation.match.plan.CountPlan;
import dev.relation.match.plan.ListPlan;
import dev.relation.match.plan.Techniques;
import java.util.HashMap;
import java.util.Map;

/** One thread's executor. Equal parts of plans get the same object, and so share what it has worked out. */
public final class Worker {
    private final Frame frame;
    private final int bitmapUsers;
    private final Map<Candidates, UserSet> sets = new HashMap<>();
    private final Map<Count, Counter> counters = new HashMap<>();

    public Worker(ListCache cache, Techniques techniques) {
        frame = new Frame(cache);
        bitmapUsers = techniques.bitmapUsers();
    }

    public Totals totals(CountPlan plan) {
        return new Totals(
                frame, plan.terms().stream().map(term -> counter(term.count())).toList());
    }

    public Lister lister(ListPlan plan, Rows rows) {
        return new Lister(frame, plan, this::set, rows);
    }

    public long id(int user) {
        return frame.id(user);
    }

    /** How many lists it asked the cache for. */
    public long lookups() {
        return frame.lookups;
    }

    public long misses() {
        return frame.misses;
    }

    private Counter counter(Count plan) {
        Counter counter = counters.get(plan);
        if (counter == null) {
            counter = switch (plan) {
                case Count.Size size ->
                    new Size(set(size.choice().candidates()), size.choice().unlike());
                case Count.Sum sum -> new Sum(sum, set(sum.choice().candidates()), counter(sum.body()));
                case Count.Product product ->
                    product.factors().stream()
                            .map(this::counter)
                            .reduce(Product::new)
                            .orElseThrow();
                case Count.Power power -> new Power(counter(power.base()), power.exponent());
                case Count.Memo memo -> new Memo(frame, memo, counter(memo.count()));
                case Count.Table table -> new Table(table.key(), set(table.sources()), set(table.targets()));
            };
            counters.put(plan, counter);
        }
        return counter;
    }

    private UserSet set(Candidates plan) {
        UserSet set = sets.get(plan);
        if (set == null) {
            Candidates from = plan.from();
            if (from == null) {
                set = plan.slot() == 0 ? new Circle(frame, plan, bitmapUsers) : new Neighbours(frame, plan);
            } else if (set(plan.first()) instanceof Circle circle) {
                set = new Marked(frame, plan, set(from), circle, bitmapUsers);
            } else {
                set = new Narrowed(frame, plan, set(from));
            }
            sets.put(plan, set);
        }
        return set;
    }
}
