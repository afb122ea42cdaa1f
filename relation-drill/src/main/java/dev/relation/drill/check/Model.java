package dev.relation.drill.check;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.History;
import dev.relation.drill.history.Value;
import dev.relation.drill.history.Write;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values that each cell may have. A write's value is possible from when it is sent until a write that was sent
 * after its answer must show. A write in doubt has no answer, so its value stays possible for good.
 */
final class Model {
    private static final int EVIDENCE = 6;
    private static final Set<Value> ONLY_NONE = Set.of(Value.NONE);

    private record Effect(Write write, Set<Value> values) {}

    private final Accounts accounts;
    private final ListMultimap<Cell, Effect> effects = ArrayListMultimap.create();
    private final SetMultimap<Long, Long> acquaintances = HashMultimap.create();

    Model(History history) {
        accounts = new Accounts(history);
        history.writes().stream()
                .filter(Write::mayHaveHappened)
                .forEach(write -> Fact.madeBy(write).ifPresent(fact -> add(write, fact)));
    }

    private void add(Write write, Fact fact) {
        long user = write.command().user();
        long other = write.command().other();
        acquaintances.put(user, other);
        acquaintances.put(other, user);
        Set<Value> values = EnumSet.of(fact.value());
        if (write.command().action() == Action.FOLLOW) {
            if (accounts.ever(other, Action.GO_PUBLIC)) {
                values.add(Value.HOLDS);
            }
            if (write.status().isInDoubt() && accounts.ever(other, Action.GO_PRIVATE)) {
                values.add(Value.REQUESTED);
            }
        } else if (write.command().action() == Action.BLOCK) {
            effects.put(Cell.follow(user, other), new Effect(write, ONLY_NONE));
            effects.put(Cell.follow(other, user), new Effect(write, ONLY_NONE));
        }
        effects.put(fact.cell(), new Effect(write, values));
    }

    Accounts accounts() {
        return accounts;
    }

    /** Everyone who can be in one of the user's lists. */
    Set<Long> acquaintancesOf(long user) {
        return acquaintances.get(user);
    }

    boolean allows(Fact fact, View view) {
        return values(fact.cell(), view).contains(fact.value());
    }

    boolean requires(Fact fact, View view) {
        return values(fact.cell(), view).equals(Set.of(fact.value()));
    }

    /** Whether the fact would cross an acknowledged block or a completed erasure. */
    boolean crossesBar(Fact fact, View view) {
        return fact.value() != Value.NONE && isBarred(fact.cell(), view);
    }

    boolean mayBeErased(Cell cell, View view) {
        return accounts.mayBeErased(cell.from(), view) || accounts.mayBeErased(cell.to(), view);
    }

    /** The last writes that bear on the cell, one to a line. */
    String evidence(Cell cell, View view) {
        List<Write> writes = Stream.of(
                        effects.get(cell).stream().map(Effect::write), accounts.of(cell.from()), accounts.of(cell.to()))
                .flatMap(Function.identity())
                .filter(view::mayShow)
                .sorted(Comparator.comparingLong(write -> write.span().start()))
                .toList();
        return writes.subList(Math.max(0, writes.size() - EVIDENCE), writes.size()).stream()
                .map(write -> "\n    after " + write)
                .collect(Collectors.joining());
    }

    private Set<Value> values(Cell cell, View view) {
        if (!effects.containsKey(cell) || isBarred(cell, view)) {
            return EnumSet.of(Value.NONE);
        }
        long overwrittenBefore = Long.MIN_VALUE;
        for (Effect effect : effects.get(cell)) {
            if (view.mustShow(effect.write())) {
                overwrittenBefore =
                        Math.max(overwrittenBefore, effect.write().span().start());
            }
        }
        Set<Value> values = EnumSet.noneOf(Value.class);
        if (overwrittenBefore == Long.MIN_VALUE || mayBeErased(cell, view)) {
            values.add(Value.NONE);
        }
        for (Effect effect : effects.get(cell)) {
            if (view.mayShow(effect.write()) && !effect.write().isAcknowledgedBy(overwrittenBefore)) {
                values.addAll(effect.values());
            }
        }
        return values;
    }

    private boolean isBarred(Cell cell, View view) {
        return accounts.isErased(cell.from(), view)
                || accounts.isErased(cell.to(), view)
                || (cell.tie() == Cell.Tie.FOLLOW
                        && (requires(new Fact(Cell.block(cell.from(), cell.to()), Value.HOLDS), view)
                                || requires(new Fact(Cell.block(cell.to(), cell.from()), Value.HOLDS), view)));
    }
}
