package dev.relation.drill.check;

import dev.relation.drill.history.Value;
import dev.relation.drill.history.Write;
import java.util.function.Consumer;

/** Checks that the answer to a write fits the writes before it. */
record WriteCheck(Model model, Consumer<Violation> found) {
    void check(Write write) {
        View view = View.before(write);
        Fact.madeBy(write).ifPresent(fact -> {
            if (write.status().isOk() && model.crossesBar(fact, view)) {
                report(Promise.P6, write, "was let through", fact);
            } else if (write.status().isOk() && write.changed() && model.requires(fact, view)) {
                report(Promise.P1, write, "is a repeat, yet changed something", fact);
            } else if (write.status().isOk() && !write.changed() && !model.allows(fact, view)) {
                report(Promise.P1, write, "is no repeat, yet changed nothing", fact);
            } else if (write.status().http() == 409
                    && !isJustified(write.status().code(), fact.cell(), view)) {
                report(Promise.P1, write, "was refused without cause", fact);
            }
        });
    }

    private boolean isJustified(String refusal, Cell cell, View view) {
        return switch (refusal) {
            case "blocked" ->
                model.allows(new Fact(Cell.block(cell.from(), cell.to()), Value.HOLDS), view)
                        || model.allows(new Fact(Cell.block(cell.to(), cell.from()), Value.HOLDS), view);
            case "no_request" -> model.allows(new Fact(cell, Value.NONE), view);
            case "erased" -> model.mayBeErased(cell, view);
            default -> false;
        };
    }

    private void report(Promise promise, Write write, String what, Fact fact) {
        found.accept(new Violation(promise, write + " " + what + model.evidence(fact.cell(), View.before(write))));
    }
}
