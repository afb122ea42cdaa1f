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
import java.util.function.IntSupplier;

/** A planned search, which can be sent to other processes. Each worker runs some of its shares. */
public sealed interface Job extends Serializable {
    Tasks tasks();

    Techniques techniques();

    /** The header of its rows. Empty if it has none. */
    List<String> columns();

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

    /** A row for each user who is in a match. The outcome keeps this many of those who are in most. */
    static Job countPerUser(Pattern pattern, int top, Profile graph, int workers, Techniques techniques) {
        return new PerUser(
                new Planner(graph, techniques).countPerUser(pattern), top, Tasks.whole(graph, workers), techniques);
    }

    static Job list(Pattern pattern, boolean compressed, Profile graph, int workers, Techniques techniques) {
        return new Listing(
                new Planner(graph, techniques).list(pattern, compressed), Tasks.split(graph, workers), techniques);
    }

    private static void runShares(Tasks tasks, IntSupplier shares, Tasks.Action action) {
        int share = shares.getAsInt();
        while (share < tasks.shares() && tasks.run(share, action)) {
            share = shares.getAsInt();
        }
    }

    record Counting(CountPlan plan, Tasks tasks, Techniques techniques) implements Job {
        @Override
        public List<String> columns() {
            return List.of();
        }

        @Override
        public String explain() {
            return Explanation.of(plan);
        }

        @Override
        public Outcome run(ListCache cache, IntSupplier shares, Rows rows) {
            var worker = new Worker(cache, techniques);
            Totals totals = worker.totals(plan);
            runShares(tasks, shares, totals);
            return new Outcome(totals.take(), Leaders.of(0), worker.lookups(), worker.misses());
        }

        /** For each pattern, from the whole outcome. */
        public List<BigInteger> counts(Outcome outcome) {
            return plan.answers().stream()
                    .map(answer -> answer.of(outcome.sums()))
                    .toList();
        }
    }

    /** The one sum of its outcome is that of all users' counts. */
    record PerUser(CountPlan plan, int top, Tasks tasks, Techniques techniques) implements Job {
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
            BigInteger[] sum = {BigInteger.ZERO};
            runShares(tasks, shares, (user, part, parts) -> {
                totals.run(user, part, parts);
                BigInteger count = plan.answers().getFirst().of(totals.take());
                if (count.signum() == 0) {
                    return true;
                }
                long id = worker.id(user);
                sum[0] = sum[0].add(count);
                leaders.add(new Leaders.Leader(id, count));
                return rows.add(id + "," + count);
            });
            return new Outcome(List.of(sum), leaders, worker.lookups(), worker.misses());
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
            runShares(tasks, shares, worker.lister(plan, rows));
            return new Outcome(List.of(), Leaders.of(0), worker.lookups(), worker.misses());
        }
    }
}
