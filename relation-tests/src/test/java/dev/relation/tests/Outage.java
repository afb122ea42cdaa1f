package dev.relation.tests;

import static dev.relation.tests.Patience.eventually;

import dev.relation.core.write.Action;
import dev.relation.stack.member.Member;
import dev.relation.tests.contract.Backend;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Takes stores away from the shared service. Once it is closed they are back, and the service has noticed. */
public final class Outage implements AutoCloseable {
    private final List<Member> out = new ArrayList<>();

    public void freeze(String store) {
        takeOut(store, Member::freeze);
    }

    public void kill(String store) {
        takeOut(store, Member::kill);
    }

    private void takeOut(String store, Consumer<Member> how) {
        out.add(SharedStack.get().member(store));
        how.accept(out.getLast());
    }

    @Override
    public void close() {
        out.forEach(Member::start);
        var backend = new Backend();
        backend.sync();
        // Only a call that succeeds closes a breaker.
        for (int shard : List.of(0, 1)) {
            long user = backend.newUserOn(shard);
            eventually(() -> backend.act(user, Action.UNFOLLOW, backend.newUser()));
            Backend.STORES.forEach(store -> backend.counts(store, user));
        }
    }
}
