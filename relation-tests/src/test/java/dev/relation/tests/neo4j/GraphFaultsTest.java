package dev.relation.tests.neo4j;

import static dev.relation.core.paging.ListKind.FOLLOWERS;
import static dev.relation.tests.Patience.answerOf;
import static dev.relation.tests.Patience.assertRefusedWithin;
import static dev.relation.tests.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.RefusedException;
import dev.relation.neo4j.Neo4jGraph;
import dev.relation.stack.member.Member;
import dev.relation.tests.SharedStack;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Driver;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jAutoConfiguration;
import org.springframework.transaction.TransactionManager;

class GraphFaultsTest extends GraphFixture {
    private static final String INDEXES = "SHOW INDEXES YIELD state WHERE state = 'ONLINE' RETURN count(*)";

    private final Member neo4j = SharedStack.get().member("neo4j");

    @ImportAutoConfiguration(DataNeo4jAutoConfiguration.class)
    static class BootDefaults {}

    @Test
    void aFrozenServerIsRefusedInTimeAndUsedAgainOnceItThaws() {
        Replica replica = graph.replica(0);
        apply(follow(1, 2, 10));
        neo4j.freeze();
        try {
            Stream.of(
                            refusedWithin(4, replica::position),
                            refusedWithin(10, () -> graph.page(2, FOLLOWERS, new PageRequest(Entry.TOP, 5))),
                            refusedWithin(10, () -> apply()),
                            refusedWithin(10, () -> apply(follow(3, 2, 11))))
                    .forEach(CompletableFuture::join);
            assertThat(graph.isUp()).isFalse();

            // More calls than there are places for.
            Stream.generate(() -> refusedWithin(4, replica::position))
                    .limit(200)
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            neo4j.thaw();
        }

        await().until(() -> graph.isUp() && list(2, FOLLOWERS).size() == 1);
        applyOnceItCan(follow(3, 2, 11));
        assertThat(list(2, FOLLOWERS)).containsExactly(new Entry(3, 11), new Entry(1, 10));
    }

    @Test
    void aClientThatFreezesMidBatchLosesItsLocksAndItsEdges() {
        var thawed = new CompletableFuture<Boolean>();
        var freezeBeforeMoving = new Wiretap(query -> {
            if (query.parameters().containsKey("to")) {
                thawed.join();
            }
        });
        try (var context = start(more -> more.registerBean(Driver.class, () -> freezeBeforeMoving.on(driver)))) {
            Replica frozen = context.getBean(Neo4jGraph.class).replica(0);
            var batch = new ChangeBatch(null, newPosition(), List.of(follow(1, 2, 10)));
            assertThatThrownBy(() -> frozen.apply(batch)).isInstanceOf(RefusedException.class);

            applyOnceItCan(follow(3, 2, 11));
        } finally {
            thawed.complete(true);
        }

        assertThat(list(2, FOLLOWERS)).containsExactly(new Entry(3, 11));
    }

    @Test
    @Timeout(30)
    void theApplicationStartsAndStopsWhileTheServerIsFrozen() {
        neo4j.freeze();
        try (var context = start(_ -> {})) {
            assertThat(context.getBean(Neo4jGraph.class).isUp()).isFalse();
        } finally {
            neo4j.thaw();
        }
    }

    @Test
    void theApplicationGetsNoTransactionManagerFromNeo4j() {
        try (var context = start(more -> more.register(BootDefaults.class))) {
            assertThat(context.getBeanNamesForType(TransactionManager.class)).isEmpty();
        }
    }

    @Test
    void aWipedServerHasNoPositionAndGetsItsSchemaBack() {
        Replica replica = graph.replica(0);
        apply(follow(1, 2, 10));
        long indexes = number(INDEXES);

        neo4j.wipe();

        assertThat(answerOf(replica::position)).isEmpty();
        assertFenced(follow(3, 2, 11));
        applyOnceItCan(follow(4, 2, 12));
        assertThat(number(INDEXES)).isEqualTo(indexes);
        assertThat(list(2, FOLLOWERS)).containsExactly(new Entry(4, 12));
        warmUp();
    }

    @Test
    void aRestoredServerHasItsOldPositionAndFencesTheLane() {
        Replica replica = graph.replica(0);
        apply(follow(1, 2, 10));
        Position old = replica.position().orElseThrow();
        neo4j.backup();
        apply(unfollow(1, 2));

        neo4j.kill();
        try {
            refusedWithin(4, replica::position).join();
        } finally {
            neo4j.restore();
        }

        assertThat(answerOf(replica::position)).hasValue(old);
        assertThat(list(2, FOLLOWERS)).containsExactly(new Entry(1, 10));
        assertFenced();
        warmUp();
    }

    @Test
    void aDroppedIndexComesBack() {
        long indexes = number(INDEXES);

        cypher("DROP INDEX followers_list");

        await().pollInterval(Duration.ofMillis(250)).until(() -> number(INDEXES) == indexes);
    }

    /** From wherever the lane is, since a try that timed out may have taken effect. */
    private void applyOnceItCan(EdgeChange change) {
        Replica replica = graph.replica(0);
        await().ignoreExceptions()
                .untilAsserted(() -> replica.apply(
                        new ChangeBatch(replica.position().orElse(null), newPosition(), List.of(change))));
    }

    private void assertFenced(EdgeChange... changes) {
        assertThatThrownBy(() -> eventually(() -> apply(changes))).isInstanceOf(FencedException.class);
    }

    private static CompletableFuture<?> refusedWithin(int seconds, Runnable call) {
        return CompletableFuture.runAsync(
                () -> assertRefusedWithin(Duration.ofSeconds(seconds), call), Thread::startVirtualThread);
    }
}
