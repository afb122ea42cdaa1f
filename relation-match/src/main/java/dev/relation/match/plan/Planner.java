package dev.relation.match.plan;

import dev.relation.match.graph.Profile;
import dev.relation.match.pattern.Pattern;
import dev.relation.match.pattern.Shape;
import dev.relation.match.pattern.Tie;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** Chooses among the ways to answer a question about patterns, by their likely cost on one graph. For one thread. */
public final class Planner {
    /** Each gap doubles the shapes to plan. */
    private static final int MAX_GAPS = 10;

    /** Each vertex multiplies the nanoseconds that it takes to plan a shape by about this. */
    private static final int PLANNING_GROWTH = 6;

    private final Costs costs;
    private final Map<Shape, Loops.Nest> nests = new HashMap<>();
    private final Map<Shape, Formula> formulas = new HashMap<>();

    public Planner(Profile graph, Techniques techniques) {
        costs = new Costs(graph, techniques);
    }

    /** An answer for each pattern. What they have in common is counted once. */
    public CountPlan count(List<Pattern> patterns) {
        return plan(
                patterns,
                patterns.stream().map(pattern -> ways(pattern.shape())).toList());
    }

    /** Its one answer, from the counts of one start user, is the number of matches that the user is in. */
    public CountPlan countPerUser(Pattern pattern) {
        var ways = new Formula();
        for (int orbit : pattern.shape().orbits()) {
            ways.add(ways(pattern.shape().pinning(Integer.numberOfTrailingZeros(orbit))), Integer.bitCount(orbit));
        }
        return plan(List.of(pattern), List.of(ways));
    }

    /** A compressed list has no loops for as many vertices as have no tie among them but to be different. */
    public ListPlan list(Pattern pattern, boolean compressed) {
        Shape shape = pattern.shape();
        int loose = compressed ? loosest(shape) : 0;
        Trail trail = new Loops(costs, loose).cheapest(distinct(shape)).priced().trail();
        int looped = shape.size() - Integer.bitCount(loose);
        var loops = new ArrayList<Choice>();
        var names = new ArrayList<String>();
        var alike = new LinkedHashMap<Choice, List<String>>();
        for (int slot = 0; slot < looped; slot++) {
            names.add(pattern.names().get(trail.at(slot).vertex()));
            Optional.ofNullable(trail.choice(trail.at(slot).vertex(), slot - 1)).ifPresent(loops::add);
        }
        for (int vertex : Shape.members(loose)) {
            alike.computeIfAbsent(Objects.requireNonNull(trail.choice(vertex, looped - 1)), _ -> new ArrayList<>())
                    .add(pattern.names().get(vertex));
        }
        return new ListPlan(
                loops,
                alike.entrySet().stream()
                        .map(group -> new ListPlan.Pick(group.getValue(), group.getKey()))
                        .toList(),
                names,
                pattern.names().stream()
                        .filter(names::contains)
                        .map(names::indexOf)
                        .toList());
    }

    private static int loosest(Shape shape) {
        return IntStream.range(0, shape.vertices())
                .filter(set -> !shape.hasTie(set, tie -> !tie.isFree()) && shape.isConnected(shape.vertices() & ~set))
                .reduce(0, (best, set) -> Integer.bitCount(set) >= Integer.bitCount(best) ? set : best);
    }

    /** The ways to give each vertex a different user, in terms of what loops count. */
    private Formula ways(Shape shape) {
        Formula best = formulas.get(shape);
        if (best == null) {
            best = Formula.of(distinct(shape));
            for (Formula other : costs.techniques().formulas() ? otherWays(shape, cost(best)) : List.<Formula>of()) {
                best = isCheaper(other, cost(best)) ? other : best;
            }
            formulas.put(shape, best);
        }
        return best;
    }

    private List<Formula> otherWays(Shape shape, double backtracking) {
        int gaps = Formula.gaps(shape).size();
        // Planning them all must not take longer than backtracking would.
        if (gaps > MAX_GAPS || (gaps > 0 && Math.scalb(Math.pow(PLANNING_GROWTH, shape.size()), gaps) > backtracking)) {
            return List.of();
        }
        if (gaps > 0) {
            var filled = new Formula();
            Formula.withoutGaps(shape).forEach((term, factor) -> filled.add(ways(term), factor));
            return List.of(filled);
        }
        var others = new ArrayList<>(List.of(Formula.withoutRepeats(shape)));
        // Loops cannot break a symmetry among vertices that may fall together. If it is broken first, and for the
        // highest of them, no walk goes through a user who is busier than the one that it began at.
        for (int orbit : shape.orbits()) {
            if (shape.hasTie(orbit, Tie::allowsSame)) {
                Shape ranked = shape.demanding(Integer.numberOfTrailingZeros(orbit), orbit, Tie.BELOW);
                others.add(new Formula());
                others.getLast().add(Formula.withoutRepeats(ranked), Integer.bitCount(orbit));
            }
        }
        return List.copyOf(others);
    }

    /** It plans no more shapes than it takes to tell. */
    private boolean isCheaper(Formula formula, double limit) {
        double cost = 0;
        for (var shapes = formula.shapes().iterator(); shapes.hasNext() && cost < limit; ) {
            cost += nest(shapes.next()).priced().cost();
        }
        return cost < limit;
    }

    private double cost(Formula formula) {
        return formula.shapes().stream()
                .mapToDouble(shape -> nest(shape).priced().cost())
                .sum();
    }

    private Loops.Nest nest(Shape shape) {
        return nests.computeIfAbsent(shape, new Loops(costs, 0)::cheapest);
    }

    private static Shape distinct(Shape shape) {
        return shape.map(Tie.DISTINCT::and);
    }

    private CountPlan plan(List<Pattern> patterns, List<Formula> ways) {
        List<Shape> shapes = ways.stream()
                .flatMap(formula -> formula.shapes().stream())
                .distinct()
                .toList();
        var answers = new ArrayList<CountPlan.Answer>();
        for (int i = 0; i < patterns.size(); i++) {
            Formula formula = ways.get(i);
            answers.add(new CountPlan.Answer(
                    patterns.get(i).edges(),
                    shapes.stream()
                            .map(shape -> Math.multiplyExact(
                                    formula.factor(shape), nest(shape).times()))
                            .toList(),
                    patterns.get(i).shape().symmetries()));
        }
        return new CountPlan(
                shapes.stream()
                        .map(shape -> new CountPlan.Term(
                                Pattern.lettered(shape).edges(),
                                nest(shape).priced().count()))
                        .toList(),
                answers);
    }
}
