package dev.relation.tests.faults;

import static dev.relation.tests.Patience.answerOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.access.Caller;
import dev.relation.core.edge.Pair;
import dev.relation.core.guard.Futures;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.service.Call;
import dev.relation.core.service.Reads;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counts;
import dev.relation.core.write.Action;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import dev.relation.tests.contract.Backend;
import dev.relation.tests.mysql.Sql;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LoadTest {
    private final Backend backend = new Backend();

    @Test
    void anUnfollowOfACelebrityHoldsWhileThousandsFollow() {
        long star = backend.newUser();
        List<Long> leavers = backend.newUsers(10);
        List<Long> fans = backend.newUsers(2000);
        backend.importFans(leavers, star);
        backend.sync();
        Reads reads = backend.bean(Reads.class);

        for (int round = 0; round < leavers.size(); round++) {
            long leaver = leavers.get(round);
            var arrivals = fans.subList(200 * round, 200 * (round + 1)).stream()
                    .map(fan -> Futures.start(() -> backend.act(fan, Action.FOLLOW, star)))
                    .toList();
            var after = new Call(
                    new Caller.Service(),
                    backend.act(leaver, Action.UNFOLLOW, star).token(),
                    null);

            assertThat(Page.walk(request -> reads.list(after, star, ListKind.FOLLOWERS, request)
                                    .value())
                            .flatMap(page -> page.items().stream())
                            .map(Entry::userId))
                    .doesNotContain(leaver)
                    .doesNotHaveDuplicates();
            arrivals.forEach(CompletableFuture::join);
        }
        backend.sync();

        for (Source store : Backend.STORES) {
            backend.assertTrue(store, star, fans);
            assertThat(backend.counts(store, star)).containsExactly(new Counts(star, 0, 2000));
        }
    }

    @Test
    void aFullWriteQueueShedsAndRecoversWhileTheOtherShardGoesOn() throws SQLException {
        Pair pair = new Pair(backend.newUserOn(0), backend.newUserOn(1));
        List<Command> burst = Collections.nCopies(2000, new Command(pair, new Change.Follow(false)));
        EdgeWriter writer = backend.bean(EdgeWriter.class);

        // Every write on the shard waits for this row.
        try (var _ = Sql.ofService(0).lock("shard_identity")) {
            var flood = Stream.generate(() -> Futures.start(() -> writer.writeAll(burst)))
                    .limit(15)
                    .toList();
            assertThat(backend.act(pair.to(), Action.FOLLOW, pair.from()).changed())
                    .isTrue();

            assertThat(flood.stream()
                            .flatMap(each -> each.join().stream())
                            .map(outcome -> ((Outcome.Refused) outcome).reason()))
                    .allMatch(reason ->
                            reason.isUnavailable() && reason.retryAfter().isPresent())
                    .anyMatch(reason -> reason.getMessage().contains("overloaded"));
        }

        assertThat(answerOf(() -> backend.act(pair.from(), Action.FOLLOW, pair.to()))
                        .relationship()
                        .following())
                .isTrue();
        backend.sync();
        Scene.assertSound(backend, List.of(pair.from(), pair.to()));
    }
}
