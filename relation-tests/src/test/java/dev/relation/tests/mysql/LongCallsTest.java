package dev.relation.tests.mysql;

import static dev.relation.tests.Patience.answerOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.edge.Edge;
import dev.relation.core.guard.Futures;
import dev.relation.core.guard.Guard;
import dev.relation.core.read.suggest.Prospects;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.move.MoveStore;
import dev.relation.core.store.Archive;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Scans and exports, which may take far longer than any call that a breaker judges a shard by. */
class LongCallsTest extends ShardFixture {
    private final Prospects prospects = beans.getBean(Prospects.class);
    private final Guard breaker = mysql.guards().getFirst();
    private final Sql shard = cluster.sql(0);

    @Test
    void scansThatFailLeaveTheBreakerClosed() {
        whileMissing("follower_count", () -> {
            for (int scan = 0; scan < 10; scan++) {
                assertThatThrownBy(() -> prospects.mostFollowed(0, 1))
                        .isInstanceOf(RefusedException.class)
                        .hasMessageContainingAll("mysql-0", "follower_count");
            }
        });

        assertThat(breaker.isOpen()).isFalse();
    }

    @Test
    void aSlowScanDoesNotKeepTheBreakerFromClosing() throws SQLException {
        long user = newUserOn(0);
        whileMissing(
                "account",
                () -> await().untilAsserted(() -> {
                    assertThatThrownBy(() -> truth.isPrivate(user)).isInstanceOf(RefusedException.class);
                    assertThat(breaker.isOpen()).isTrue();
                }));

        CompletableFuture<?> scan;
        try (var holder = shard.connect();
                var statement = holder.createStatement()) {
            statement.execute("LOCK TABLES follower_count WRITE");
            scan = Futures.start(() -> answerOf(() -> prospects.mostFollowed(0, 1)));
            await().until(this::isScanning);

            // Well before the scan could time out, which would free the breaker too.
            await().atMost(Duration.ofSeconds(10))
                    .ignoreException(RefusedException.class)
                    .until(() -> !truth.isPrivate(user));
            assertThat(breaker.isOpen()).isFalse();
            assertThat(scan).isNotDone();
        }
        assertThat(scan).succeedsWithin(Duration.ofSeconds(10));
    }

    @Test
    void anExportThatCouldNotBeginDoesNotShutOutTheNext() {
        Edge follow = write(newPair(), FOLLOW);
        MoveStore moves = beans.getBean(MoveStore.class);
        Layout before = slots.layout();
        String spare = cluster.spareUrl();
        moves.admit(moves.address(spare), before);
        moves.replace(before, before.with(moves.address(spare)));
        moves.publish(slots.shards());
        List<Sql> movers = List.of(cluster.sql(slots.layout().source()), new Sql(0, cluster.name + "_spare"));

        movers.forEach(mover -> mover.run("UPDATE shard_identity SET shard = shard + 10"));
        try {
            assertThatThrownBy(this::export).hasMessageContaining("is not that shard");
        } finally {
            movers.forEach(mover -> mover.run("UPDATE shard_identity SET shard = shard - 10"));
        }

        assertThat(export()).containsExactly(follow);
    }

    private List<Edge> export() {
        List<Edge> found = new ArrayList<>();
        beans.getBean(Archive.class).read(new Archive.Reader() {
            @Override
            public void erasedUsers(List<Long> users) {}

            @Override
            public void privateUsers(List<Long> users) {}

            @Override
            public void edges(List<Edge> edges) {
                found.addAll(edges);
            }
        });
        return found;
    }

    private boolean isScanning() {
        return !shard.run("SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND state LIKE '%lock'")
                .isEmpty();
    }

    private void whileMissing(String table, Runnable work) {
        shard.run("RENAME TABLE " + table + " TO away");
        try {
            work.run();
        } finally {
            shard.run("RENAME TABLE away TO " + table);
        }
    }
}
