package dev.relation.tests.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.service.Reads;
import dev.relation.core.write.Action;
import dev.relation.tests.contract.Backend;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A few users who keep following, unfollowing, muting and blocking each other, and reading their lists. */
final class Churn implements AutoCloseable {
    private static final List<Action> ACTIONS = List.of(
            Action.FOLLOW,
            Action.FOLLOW,
            Action.FOLLOW,
            Action.UNFOLLOW,
            Action.MUTE,
            Action.UNMUTE,
            Action.BLOCK,
            Action.UNBLOCK,
            Action.UNBLOCK,
            Action.UNBLOCK);

    final List<Long> users;
    private final Backend backend;
    private final AtomicInteger changes = new AtomicInteger();
    private final List<CompletableFuture<Boolean>> writers;
    private volatile boolean closed;

    Churn(Backend backend) {
        this.backend = backend;
        users = backend.newUsers(8);
        writers = Stream.of(1, 2)
                .map(seed -> Futures.start(() -> run(new Random(seed))))
                .toList();
        await().until(() -> changes.get() > 20);
    }

    int changes() {
        return changes.get();
    }

    private boolean run(Random random) {
        while (!closed) {
            long user = pick(users, random);
            try {
                if (backend.act(user, pick(ACTIONS, random), pick(users, random))
                        .changed()) {
                    changes.incrementAndGet();
                }
                backend.bean(Reads.class)
                        .list(
                                Backend.ADMIN,
                                pick(users, random),
                                ListKind.follows(pick(List.of(Side.values()), random)),
                                PageRequest.of(null, null));
            } catch (RefusedException e) {
                assertThat(e.refusal()).isIn(Refusal.SELF, Refusal.BLOCKED, Refusal.UNAVAILABLE);
            }
        }
        return true;
    }

    private static <T> T pick(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }

    @Override
    public void close() {
        closed = true;
        writers.forEach(CompletableFuture::join);
    }
}
