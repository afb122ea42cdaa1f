package dev.relation.match;

import dev.relation.match.graph.ListCache;
import dev.relation.match.graph.Profile;
import dev.relation.match.pattern.Pattern;
import dev.relation.match.plan.CountPlan;
import dev.relation.match.plan.Explanation;
import dev.relation.match.plan.ListPlan;
import dev.relation.match.plan.Planner;
import dev.relation.match.plan.Techniques;
import dev.relation.match.search.Rows;
import dev.relation.match.search.Tasks;
import dev.relation.match.search.Totals;
import dev.relation.match.search.Worker;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;

/** A planned search, which can be sent to other processes. Each worker runs some of its shares. */
public sealed interface Job extends Serializable {
    Tasks tasks();

    /** The header of its rows. Empty if it has none. */
    default List<String> columns() {
        return List.of();
    }

    String explain();

    /**
     * Runs shares on this thread until the supplier gives a number past the last, or the rows are enough.
     *
     * @return what adds up, with the outcomes of the other workers, to the whole
     */
    Outcome run(ListCache cache, IntSupplier shares, Rows rows);

    static Counting count(List<Pattern> patterns, Profile graph, int workers, Techniques techniques) {
        return new Counting(new Planner(graph, techniques).count(patterns), Tasks.split(graph, workers), techniques);
    }

    /** The outcome keeps the {@code top} users who are in most matches. Rows, if asked for, have all who are in one. */
    static PerUser countPerUser(Pattern pattern, int top, boolean hasRows, Profile graph, int workers) {
        CountPlan plan = new Planner(graph, Techniques.ALL).countPerUser(pattern);
        return new PerUser(plan, top, hasRows, Tasks.whole(graph, workers), Techniques.ALL);
    }

    static Listing list(Pattern pattern, boolean compressed, Profile graph, int workers) {
        ListPlan plan = new Planner(graph, Techniques.ALL).list(pattern, compressed);
        return new Listing(plan, Tasks.split(graph, workers), Techniques.ALL);
    }

    private static void runShares(Tasks tasks, IntSupplier shares, Rows rows, Tasks.Action action) {
        int share = shares.getAsInt();
        while (share < tasks.shares() && rows.wantsMore() && tasks.run(share, action)) {
            share = shares.getAsInt();
        }
    }

    record Counting(CountPlan plan, Tasks tasks, Techniques techniques) implements Job {

        @Override
        public String explain() {
            return Explanation.of(plan);
        }

        @Override
        public Outcome run(ListCache cache, IntSupplier shares, Rows rows) {
            var worker = new Worker(cache, techniques);
            Totals totals = worker.totals(plan);
            runShares(tasks, shares, rows, totals);
            return new Outcome(totals.take(), Leaders.of(0), worker.lookups(), worker.misses());
        }

        /** For each pattern, from the whole outcome. */
        public List<BigInteger> counts(Outcome outcome) {
            return plan.answers().stream()
                    .map(answer -> answer.of(outcome.sums()))
                    .toList();
        }
    }

    record PerUser(CountPlan plan, int top, boolean hasRows, Tasks tasks, Techniques techniques) implements Job {
        @Override
        public List<String> columns() {
            return List.of("user_id", "count");
        }

        @Override
        public String explain() {
            return Explanation.of(plan);
        }

        @Override
        public Outcome run(ListCache cache, IntSupplier shares, Rows rows) {
            var worker = new Worker(cache, techniques);
            Totals totals = worker.totals(plan);
            Leaders leaders = Leaders.of(top);
            var matched = new AtomicLong();
            runShares(tasks, shares, rows, (user, part, parts) -> {
                totals.run(user, part, parts);
                BigInteger count = plan.answers().getFirst().of(totals.take());
                if (count.signum() == 0) {
                    return true;
                }
                long id = worker.id(user);
                matched.incrementAndGet();
                leaders.add(new Leaders.Leader(id, count));
                return !hasRows || rows.add(id + "," + count);
            });
            return new Outcome(List.of(BigInteger.valueOf(matched.get())), leaders, worker.lookups(), worker.misses());
        }

        /** How many users are in a match, from the whole outcome. */
        public long users(Outcome outcome) {
            return outcome.sums().getFirst().longValueExact();
        }
    }

    record Listing(ListPlan plan, Tasks tasks, Techniques techniques) implements Job {
        @Override
        public List<String> columns() {
            return plan.columns();
        }

        @Override
        public String explain() {
            return Explanation.of(plan);
        }

        @Override
        public Outcome run(ListCache cache, IntSupplier shares, Rows rows) {
            var worker = new Worker(cache, techniques);
            runShares(tasks, shares, rows, worker.lister(plan, rows));
            return new Outcome(List.of(), Leaders.of(0), worker.lookups(), worker.misses());
        }
    }
}
