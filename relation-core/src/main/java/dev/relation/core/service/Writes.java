package dev.relation.core.service;

import dev.relation.core.access.Caller;
import dev.relation.core.access.Policy;
import dev.relation.core.access.Quotas;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Pair;
import dev.relation.core.guard.Futures;
import dev.relation.core.read.RecentWriters;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.write.Action;
import dev.relation.core.write.PairActions;
import dev.relation.core.write.PairCommand;
import dev.relation.core.write.Truth;
import dev.relation.core.write.Written;
import dev.relation.core.write.job.JobStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The writes of the API. */
public final class Writes {
    public static final int MAX_BATCH = 1000;

    /** How many commands of a batch count as one request against an end user's limit. */
    private static final int COMMANDS_PER_REQUEST = 10;

    private static final Duration BATCH_PATIENCE = Duration.ofSeconds(20);

    private final PairActions actions;
    private final Truth truth;
    private final JobStore jobs;
    private final RecentWriters writers;
    private final Quotas quotas;

    public Writes(PairActions actions, Truth truth, JobStore jobs, RecentWriters writers, Quotas quotas) {
        this.actions = actions;
        this.truth = truth;
        this.jobs = jobs;
        this.writers = writers;
        this.quotas = quotas;
    }

    public Written apply(Call call, PairCommand command) {
        quotas.admit(call.caller(), 1);
        return admitted(call, command);
    }

    /**
     * Commands between the same two users apply in order, and all others at once. None is tried after one between the
     * same users that may or may not have happened, since repeating that one would undo it.
     *
     * @param commands each reads one command, or throws the refusal that becomes its result
     */
    public BatchResult batch(Call call, List<Supplier<PairCommand>> commands) {
        if (commands.size() > MAX_BATCH) {
            throw new RefusedException(Refusal.TOO_LARGE, "A batch holds at most " + MAX_BATCH + " commands");
        }
        quotas.admit(call.caller(), Math.max(1, commands.size() / COMMANDS_PER_REQUEST));
        return run(call, commands, BATCH_PATIENCE);
    }

    BatchResult run(Call call, List<Supplier<PairCommand>> commands, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        Map<Pair, CompletableFuture<BatchResult.Item>> latest = new HashMap<>();
        List<CompletableFuture<BatchResult.Item>> pending = new ArrayList<>();
        for (Supplier<PairCommand> reader : commands) {
            try {
                PairCommand command = reader.get();
                Pair users =
                        new Pair(Math.min(command.user(), command.other()), Math.max(command.user(), command.other()));
                Supplier<BatchResult.Item> step = () -> batchItem(call, command, deadline);
                pending.add(latest.compute(
                        users,
                        (_, before) -> before == null
                                ? Futures.start(step)
                                : before.thenApplyAsync(
                                        last -> last.isInDoubt() ? last : step.get(), Thread::startVirtualThread)));
            } catch (RefusedException e) {
                pending.add(CompletableFuture.completedFuture(new BatchResult.Refused(e)));
            }
        }
        List<BatchResult.Item> results =
                pending.stream().map(CompletableFuture::join).toList();
        Token token = call.token();
        for (BatchResult.Item result : results) {
            if (result instanceof BatchResult.Applied(Written written)) {
                token = token.and(written.token());
            }
        }
        return new BatchResult(results, token);
    }

    public Token setPrivate(Call call, long user, boolean isPrivate) {
        quotas.admit(call.caller(), 1);
        Policy.requireSelf(call.caller(), user);
        return truth.setPrivate(user, isPrivate).and(call.token());
    }

    /** Begins the erasure, which finishes by itself. */
    public Token erase(Call call, long user) {
        quotas.admit(call.caller(), 1);
        Policy.requireSelf(call.caller(), user);
        return jobs.beginErasure(user).and(call.token());
    }

    private BatchResult.Item batchItem(Call call, PairCommand command, long deadline) {
        try {
            if (System.nanoTime() - deadline > 0) {
                throw RefusedException.unavailable("The batch took too long");
            }
            return new BatchResult.Applied(admitted(call, command));
        } catch (RefusedException e) {
            return new BatchResult.Refused(e);
        }
    }

    private Written admitted(Call call, PairCommand command) {
        Policy.requireSelf(call.caller(), command.user());
        Written written = command.action() == Action.FOLLOW ? follow(call.caller(), command) : actions.apply(command);
        writers.remember(command.user(), written.token());
        if (command.edge().from() != command.user()) {
            writers.remember(command.other(), written.token());
        }
        return written.with(call.token());
    }

    private Written follow(Caller caller, PairCommand command) {
        quotas.takeFollow(caller);
        boolean isNew = false;
        try {
            Written written = actions.apply(command);
            isNew = written.changed();
            return written;
        } finally {
            if (!isNew) {
                quotas.refundFollow(caller);
            }
        }
    }
}
