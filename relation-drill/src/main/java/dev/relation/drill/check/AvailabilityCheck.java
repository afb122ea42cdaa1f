package dev.relation.drill.check;

import com.google.common.hash.Hashing;
import dev.relation.drill.fault.Fault;
import dev.relation.drill.history.Action;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.Command;
import dev.relation.drill.history.Move;
import dev.relation.drill.history.Outage;
import dev.relation.drill.history.Read;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Status;
import dev.relation.drill.history.Write;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Checks that each failed call has a fault to excuse it. A fault lasts until every copy has caught up. */
record AvailabilityCheck(List<Outage> outages, Optional<Move> move, Consumer<Violation> found) {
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
            // A frozen instance keeps its locks until MySQL ends its sessions.
            checkFailure(
                    write,
                    write.span(),
                    write.instance(),
                    write.status(),
                    fault -> (fault.takesOutAServer() && fault.kind() == Fault.Kind.FREEZE)
                            || mayHold(fault.target(), command.user(), write.span())
                            || (!ON_ONE_SHARD.contains(command.action())
                                    && mayHold(fault.target(), command.other(), write.span())));
        }
    }

    void check(Read read) {
        if (read.answer() instanceof Answer.Failed(Status status)) {
            Read.Call call = read.calls().getLast();
            // A client's token soon stands for writes on every shard, whose mirrors any instance may be running.
            checkFailure(
                    read + ": " + status,
                    call.span(),
                    call.instance(),
                    status,
                    fault -> read.hasToken() && (fault.takesOutAShard() || fault.takesOutAServer()));
        }
    }

    /** While a move is on, a user who moves depends on both shards. */
    private boolean mayHold(String shard, long user, Span when) {
        boolean wasThere = shard.equals(shardOf(user));
        if (move.isEmpty() || when.end() < move.get().span().start()) {
            return wasThere;
        }
        String home = move.get().homes().get(user);
        if (home == null) {
            return wasThere || shard.equals(move.get().to());
        }
        return shard.equals(home) || (wasThere && when.overlaps(move.get().span()));
    }

    private void checkFailure(Object call, Span span, String instance, Status status, Predicate<Fault> excuses503) {
        List<Outage> during =
                outages.stream().filter(outage -> outage.span().overlaps(span)).toList();
        boolean isExcused = during.stream()
                .map(Outage::fault)
                .anyMatch(fault -> fault.target().equals(instance)
                        ? status.http() == 503 || status.http() == 0
                        : status.http() == 503 && excuses503.test(fault));
        if (!isExcused) {
            found.accept(
                    new Violation(Promise.P7, call + (during.isEmpty() ? ", with no fault" : ", during " + during)));
        }
    }
}
