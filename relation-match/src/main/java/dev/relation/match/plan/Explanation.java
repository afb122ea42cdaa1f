package dev.relation.match.plan;

import dev.relation.match.pattern.Shape;
import dev.relation.match.pattern.Tie;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A plan as the loops that it runs. Each set is named in the outermost loop that can work it out. */
public final class Explanation {
    private final List<String> lines = new ArrayList<>();
    private final Map<Candidates, String> sets = new HashMap<>();

    private Explanation() {}

    public static String of(CountPlan plan) {
        var text = new Explanation();
        for (CountPlan.Answer answer : plan.answers()) {
            String sum = IntStream.range(0, plan.terms().size())
                    .filter(term -> answer.factors().get(term) != 0)
                    .mapToObj(term -> "%+d T%d".formatted(answer.factors().get(term), term + 1))
                    .collect(Collectors.joining(" "));
            text.line(0, "%s = (%s) / %d".formatted(answer.edges(), sum, answer.divisor()));
        }
        for (int i = 0; i < plan.terms().size(); i++) {
            text.line(0, "");
            text.line(0, "T%d: %s".formatted(i + 1, plan.terms().get(i).edges()));
            text.sets.clear();
            text.loop(1, 0, "sum over u0 in all users", plan.terms().get(i).count());
        }
        return String.join("\n", text.lines);
    }

    public static String of(ListPlan plan) {
        var text = new Explanation();
        List<Candidates> used = Stream.concat(
                        plan.loops().stream(), plan.sets().stream().map(ListPlan.Pick::choice))
                .map(Choice::candidates)
                .toList();
        int slots = plan.names().size();
        for (int slot = 0; slot < slots; slot++) {
            String users = slot == 0 ? "all users" : text.name(plan.loops().get(slot - 1));
            text.line(
                    slot,
                    "for u%d in %s, as %s".formatted(slot, users, plan.names().get(slot)));
            text.define(slot + 1, slot, used.stream());
        }
        for (ListPlan.Pick pick : plan.sets()) {
            text.line(slots, "any of %s, as %s".formatted(text.name(pick.choice()), String.join(" ", pick.names())));
        }
        return String.join("\n", text.lines);
    }

    private void loop(int depth, int slot, String head, Count body) {
        line(depth, head);
        define(depth + 1, slot, used(body));
        write(depth + 1, body);
        sets.keySet().removeIf(set -> set.deepest() >= slot && slot > 0);
    }

    private void write(int depth, Count count) {
        switch (count) {
            case Count.Size size -> line(depth, "size of " + name(size.choice()));
            case Count.Sum sum -> {
                String times = sum.times() == 1 ? "" : sum.times() + " times the ";
                loop(
                        depth,
                        sum.slot(),
                        "%ssum over u%d in %s".formatted(times, sum.slot(), name(sum.choice())),
                        sum.body());
            }
            case Count.Product product -> nest(depth, "product of", product.factors());
            case Count.Power power -> nest(depth, "to the power of " + power.exponent(), List.of(power.base()));
            case Count.Memo memo -> {
                String scope = memo.scope() < 0 ? "" : ", while u" + memo.scope() + " stays";
                nest(depth, "kept for each u" + memo.key() + scope, List.of(memo.count()));
            }
            case Count.Table table ->
                line(
                        depth,
                        "table[u%d], made by: for u%d in %s, add 1 at each of %s"
                                .formatted(table.key(), table.key() + 1, name(table.sources()), name(table.targets())));
        }
    }

    private void nest(int depth, String head, List<Count> parts) {
        line(depth, head);
        parts.forEach(part -> write(depth + 1, part));
    }

    private static Stream<Candidates> used(Count count) {
        return switch (count) {
            case Count.Size size -> Stream.of(size.choice().candidates());
            case Count.Sum sum -> Stream.concat(Stream.of(sum.choice().candidates()), used(sum.body()));
            case Count.Product product -> product.factors().stream().flatMap(Explanation::used);
            case Count.Power power -> used(power.base());
            case Count.Memo memo -> used(memo.count());
            case Count.Table table -> Stream.of(table.sources());
        };
    }

    private void define(int depth, int slot, Stream<Candidates> used) {
        used.flatMap(set -> Stream.iterate(set, Objects::nonNull, Candidates::from).toList().reversed().stream())
                .filter(set -> set.from() != null && set.deepest() == slot)
                .distinct()
                .forEach(set -> {
                    String name = "S" + (sets.size() + 1);
                    boolean cached = set.isLocal() && set.tie().isLink();
                    line(depth, name + " = " + name(set) + (cached ? "  (triangles of u0)" : ""));
                    sets.put(set, name);
                });
    }

    private String name(Choice choice) {
        return Arrays.stream(Shape.members(choice.unlike()))
                .mapToObj(slot -> " but u" + slot)
                .collect(Collectors.joining("", name(choice.candidates()), ""));
    }

    private String name(Candidates set) {
        Candidates from = set.from();
        return sets.getOrDefault(
                set, (from == null ? "" : name(from) + " & ") + word(set.tie()) + "(u" + set.slot() + ")");
    }

    private static String word(Tie tie) {
        String rank = tie.isAbove() ? "higher" : tie.isBelow() ? "lower" : "";
        if (!tie.isLink()) {
            return tie.isGap() ? "strangers" : rank;
        }
        boolean out = tie.implies(Tie.FOLLOWS);
        boolean in = tie.reversed().implies(Tie.FOLLOWS);
        String list = out && in ? "mutuals" : out ? "following" : in ? "followers" : "neighbours";
        return (rank.isEmpty() ? "" : rank + "_") + (tie.allows(Tie.OUT + Tie.IN) ? "" : "one_way_") + list;
    }

    private void line(int depth, String text) {
        lines.add("  ".repeat(depth) + text);
    }
}
