package dev.relation.core.service;

import dev.relation.core.access.Policy;
import dev.relation.core.edge.Pair;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.rule.Change;
import dev.relation.core.rule.Command;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import java.util.List;

/** Brings in follows from another system, through the normal write path. */
public final class Imports {
    public static final int MAX_FOLLOWS = 10_000;

    public record Follow(long user, long other) {}

    /**
     * What became of the follows.
     *
     * @param duplicates repeated, or there already
     * @param skipped unfollowed, blocked or erased here
     */
    public record Result(long imported, long duplicates, long selfLoops, long skipped) {}

    private final EdgeWriter writer;

    public Imports(EdgeWriter writer) {
        this.writer = writer;
    }

    /** After a refusal some of the follows may be in, and sending all again is safe. */
    public Result add(Call call, List<Follow> follows) {
        Policy.requireAdmin(call.caller());
        if (follows.size() > MAX_FOLLOWS) {
            throw new RefusedException(Refusal.TOO_LARGE, "One call imports at most " + MAX_FOLLOWS + " follows");
        }
        List<Command> commands = follows.stream()
                .filter(follow -> follow.user() != follow.other())
                .map(follow -> new Command(new Pair(follow.user(), follow.other()), new Change.Import()))
                .toList();
        long imported = 0;
        long present = 0;
        for (Outcome outcome : writer.writeAll(commands)) {
            Outcome.Done done = outcome.orThrow();
            imported += done.changed() ? 1 : 0;
            present += done.edge().link().following() ? 1 : 0;
        }
        return new Result(imported, present - imported, follows.size() - commands.size(), commands.size() - present);
    }
}
