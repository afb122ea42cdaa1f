package dev.relation.drill.check;

import com.google.common.hash.Hashing;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.Outage;
import dev.relation.drill.history.Read;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Write;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Checks that each failed call has a fault to excuse it. A fault lasts until every copy has caught up. */
record AvailabilityCheck(List<Outage> outages, Consumer<Violation> found) {
    private static final int SLOTS = 4096;
    private static final Set<Action> ON_ONE_SHARD = EnumSet.of(Action.UNFOLLOW, Action.MUTE, Action.UNMUTE);

    /** Where a new stack of two shards keeps a user. */
    static String shardOf(long user) {
        int slot = Hashing.murmur3_32_fixed().hashLong(user).asInt() & (SLOTS - 1);
        return "mysql-" + slot * 2 / SLOTS;
    }

    void check(Write write) {
        Command command = write.command();
        if (!write.status().isOk() && write.status().http() != 409) {
            checkFailure(
                    write,
                    write.span(),
                    write.status(),
                    store -> store.equals(shardOf(command.user()))
                            || (!ON_ONE_SHARD.contains(command.action()) && store.equals(shardOf(command.other()))));
        }
    }

    void check(Read read) {
        if (read.answer() instanceof Answer.Failed(Status status)) {
            // A client's token soon stands for writes on every shard.
            checkFailure(
                    read + ": " + status,
                    read.calls().getLast().span(),
                    status,
                    store -> read.hasToken() && store.startsWith("mysql"));
        }
    }

    private void checkFailure(Object call, Span span, Status status, Predicate<String> needs) {
        List<Outage> during =
                outages.stream().filter(outage -> outage.span().overlaps(span)).toList();
        boolean isExcused = during.stream()
                .map(outage -> outage.fault().target())
                .anyMatch(target -> target.equals("server")
                        ? status.http() == 503 || status.http() == 0
                        : status.http() == 503 && needs.test(target));
        if (!isExcused) {
            found.accept(
                    new Violation(Promise.P7, call + (during.isEmpty() ? ", with no fault" : ", during " + during)));
        }
    }
}
