package dev.relation.core.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.read.memory.Memory;
import dev.relation.core.read.memory.SharedFills;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Sides;
import dev.relation.core.store.Source;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Memory is empty at first, and loads a user who follows 7. */
class MemoryRouteTest extends ReadFixture {
    private volatile Runnable onFill = () -> {};

    private final Sides sides = Reflection.newProxy(Sides.class, (_, _, arguments) -> {
        onFill.run();
        return Lists.transform(
                (List<?>) arguments[0],
                _ -> new Sides.Snapshot(1, 1, Map.of(7L, Link.NONE.withState(FollowState.FOLLOWING, 1))));
    });
    private final SharedFills fills = new SharedFills(slots, sides, null);
    private final GraphReader withMemory = new GraphReader(
            slots,
            new MemoryRoute(slots, freshness, new Memory(slots, board, sides, fills, 1 << 20), router),
            router,
            cache,
            writers);

    @BeforeEach
    void startTheLocalLanes() {
        stand(Copy.LOCAL, 10, Duration.ZERO);
    }

    @AfterEach
    void stop() {
        fills.close();
    }

    @Test
    void aMissIsLoadedFromMySqlAndThenAnswersEveryKindOfRead() {
        assertFresh(withMemory.counts(List.of(USER), Consistency.ANY), Source.MYSQL);

        assertFresh(list(USER, Token.NONE), Source.LOCAL);
        assertFresh(withMemory.relationships(USER, List.of(7L), Consistency.ANY), Source.LOCAL);
        assertFresh(withMemory.intersection(USER, USER, Side.IN, FIRST, Consistency.ANY), Source.LOCAL);
        assertThat(redis.calls.get() + neo4j.calls.get() + mysql.calls.get()).isZero();
    }

    @Test
    void memoryHoldsNoListOfBlocks() {
        assertThat(withMemory
                        .list(USER, ListKind.BLOCKING, FIRST, Consistency.ANY)
                        .value()
                        .items())
                .hasSize(2);
    }

    @Test
    void memoryIsPassedByWhileItsLaneIsStale() {
        stand(Copy.LOCAL, 10, STALE);

        assertFresh(list(USER, Token.NONE), Source.REDIS);
    }

    @Test
    void memoryAnswersForATokenOnlyOnceItsLaneHoldsIt() {
        list(USER, Token.NONE);
        stand(Copy.REDIS, 11, Duration.ZERO);
        assertFresh(list(USER, WRITE), Source.REDIS);

        stand(Copy.LOCAL, 11, Duration.ZERO);
        assertThat(list(USER, WRITE).value().items()).hasSize(1);
    }

    @Test
    void aFillThatOutlastsTheLanesFreshnessLeavesTheReadToTheStores() {
        Duration left = Duration.ofMillis(200);
        onFill = () -> Uninterruptibles.sleepUninterruptibly(left.plusMillis(50));
        stand(Copy.LOCAL, 10, MAX_STALENESS.minus(left));

        assertFresh(list(USER, Token.NONE), Source.REDIS);
    }

    @Test
    void aFillThatFailsLeavesTheReadToTheStores() {
        onFill = () -> {
            throw RefusedException.unavailable("down");
        };

        assertFresh(list(USER, Token.NONE), Source.REDIS);
    }

    @Test
    void neo4jGetsAFewOfTheMissesWhileRedisIsOut() {
        stand(Copy.REDIS, 10, STALE);

        assertThat(LongStream.range(0, 50)
                        .mapToObj(user -> list(user, Token.NONE).source()))
                .startsWith(Source.NEO4J)
                .contains(Source.MYSQL);
    }

    @Test
    void neo4jGetsAnIntersectionThatMemoryCouldLoadOnlyWhileItIsFresh() {
        assertFresh(withMemory.intersection(USER, 1, Side.IN, FIRST, Consistency.ANY), Source.NEO4J);

        stand(Copy.NEO4J, 10, STALE);
        assertFresh(withMemory.intersection(USER, 3, Side.IN, FIRST, Consistency.ANY), Source.MYSQL);
    }

    @CanIgnoreReturnValue
    private Answer<Page> list(long user, Token token) {
        return withMemory.list(user, ListKind.FOLLOWING, FIRST, new Consistency(token, null));
    }
}
