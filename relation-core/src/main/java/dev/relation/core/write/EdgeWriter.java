package dev.relation.core.write;

import com.google.common.collect.Lists;
import dev.relation.core.guard.Batcher;
import dev.relation.core.guard.Batchers;
import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.write.rule.Command;
import dev.relation.core.write.rule.Rules;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Takes commands to their shards, where one transaction at a time serves all that are waiting. */
public final class EdgeWriter implements AutoCloseable {
    private static final int CHUNK = 2000;
    private static final Duration PATIENCE = Duration.ofSeconds(4);
    private static final Duration LOCK_PATIENCE = Duration.ofSeconds(1);
    private static final Duration LOCK_RETRY = Duration.ofMillis(2);
    private static final Duration IDLE = Duration.ofSeconds(1);

    private final SlotMap slots;
    private final Batchers<Command, Optional<Outcome>> batchers;
    private volatile long lastWrite = System.nanoTime() - IDLE.toNanos();

    public EdgeWriter(SlotMap slots, Truth truth, Rules rules) {
        this.slots = slots;
        batchers = new Batchers<>(shard -> Batcher.ofWrites(
                Layout.nameOf(shard) + " writer", commands -> SharedTransaction.run(truth, shard, rules, commands)));
    }

    /** Returns once the command is durable, or throws its refusal. */
    public Outcome.Done write(Command command) {
        return writeAll(List.of(command)).getFirst().orThrow();
    }

    /** An outcome for each command. They go in chunks, so that other callers get their turn. */
    public List<Outcome> writeAll(List<Command> commands) {
        List<Outcome> outcomes = new ArrayList<>(commands.size());
        for (List<Command> chunk : Lists.partition(commands, CHUNK)) {
            outcomes.addAll(writeChunk(chunk));
        }
        return outcomes;
    }

    /** Whether no command has come in the last second. */
    public boolean isIdle() {
        return System.nanoTime() - lastWrite >= IDLE.toNanos();
    }

    private List<Outcome> writeChunk(List<Command> commands) {
        long start = System.nanoTime();
        lastWrite = start;
        Outcome[] outcomes = new Outcome[commands.size()];
        List<Integer> open = IntStream.range(0, commands.size()).boxed().toList();
        while (true) {
            var attempts = open.stream().map(i -> submit(commands.get(i))).toList();
            List<Integer> busy = new ArrayList<>();
            for (int n = 0; n < open.size(); n++) {
                int i = open.get(n);
                await(attempts.get(n), start).ifPresentOrElse(outcome -> outcomes[i] = outcome, () -> busy.add(i));
            }
            if (busy.isEmpty() || System.nanoTime() - start > LOCK_PATIENCE.toNanos()) {
                busy.forEach(
                        i -> outcomes[i] = new Outcome.Refused(RefusedException.unavailable("The account is busy")));
                return List.of(outcomes);
            }
            open = busy;
            LockSupport.parkNanos(LOCK_RETRY.toNanos());
        }
    }

    private CompletableFuture<Optional<Outcome>> submit(Command command) {
        return batchers.submit(slots.shardOf(command.pair().from()), command);
    }

    private static Optional<Outcome> await(CompletableFuture<Optional<Outcome>> attempt, long start) {
        try {
            return Futures.await(attempt, PATIENCE.minusNanos(System.nanoTime() - start), "The write");
        } catch (RefusedException e) {
            attempt.cancel(false);
            return Optional.of(new Outcome.Refused(e));
        }
    }

    @Override
    public void close() {
        batchers.close();
    }
}
