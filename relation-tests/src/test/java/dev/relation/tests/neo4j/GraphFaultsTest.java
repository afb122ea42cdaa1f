package dev.relation.tests.neo4j;

import static dev.relation.core.paging.ListKind.FOLLOWERS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.core.guard.Futures;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Replica;
import dev.relation.core.paging.Entry;
import dev.relation.core.refusal.RefusedException;
import dev.relation.neo4j.Neo4jGraph;
import dev.relation.stack.member.Member;
import dev.relation.tests.SharedStack;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Driver;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jAutoConfiguration;
import org.springframework.transaction.TransactionManager;

@Timeout(180)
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
                            refusedWithin(3, replica::position),
                            refusedWithin(7, () -> list(2, FOLLOWERS)),
                            refusedWithin(7, () -> apply()),
                            refusedWithin(7, () -> apply(follow(3, 2, 11))))
                    .forEach(CompletableFuture::join);
            assertThat(graph.isUp()).isFalse();

            // More calls than there are places for.
            Stream.generate(() -> refusedWithin(3, replica::position))
                    .limit(200)
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            neo4j.thaw();
        }

        eventually(() -> graph.isUp() && list(2, FOLLOWERS).size() == 1);
        apply(follow(3, 2, 11));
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

            eventually(() -> {
                apply(follow(3, 2, 11));
                return true;
            });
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

        eventually(() -> replica.position().isEmpty());
        assertThatThrownBy(() -> apply(follow(3, 2, 11))).isInstanceOf(FencedException.class);
        eventually(() -> {
            Position from = replica.position().orElse(null);
            replica.apply(new ChangeBatch(from, newPosition(), List.of(follow(4, 2, 12))));
            return true;
        });
        assertThat(number(INDEXES)).isEqualTo(indexes);
        eventually(() -> list(2, FOLLOWERS).equals(List.of(new Entry(4, 12))));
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
            refusedWithin(3, replica::position).join();
        } finally {
            neo4j.restore();
        }

        eventually(() -> replica.position().orElseThrow().equals(old)
                && list(2, FOLLOWERS).size() == 1);
        assertThatThrownBy(() -> apply()).isInstanceOf(FencedException.class);
    }

    @Test
    void aDroppedIndexComesBack() {
        long indexes = number(INDEXES);

        cypher("DROP INDEX followers_list");

        eventually(() -> number(INDEXES) == indexes);
    }

    private static CompletableFuture<?> refusedWithin(int seconds, ThrowingCallable call) {
        return Futures.start(() -> {
            long start = System.nanoTime();
            assertThatThrownBy(call)
                    .isInstanceOfSatisfying(
                            RefusedException.class,
                            e -> assertThat(e.isUnavailable()).isTrue());
            return assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(seconds));
        });
    }
}
