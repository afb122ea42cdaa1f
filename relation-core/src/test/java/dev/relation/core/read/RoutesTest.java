package dev.relation.core.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.store.Source;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RoutesTest extends ReadFixture {
    @Test
    void redisIsChosenWhileAllIsWellAndNoStoreIsAsked() {
        assertThat(router.routes((_, _) -> true)).containsExactly(to(0, Source.REDIS), to(1, Source.REDIS));
        assertThat(redis.calls.get() + neo4j.calls.get() + mysql.calls.get()).isZero();
    }

    @Test
    void neo4jIsChosenAsSoonAsRedisIsDown() {
        assertThat(router.routes((store, _) -> store != Source.REDIS))
                .containsExactly(to(0, Source.NEO4J), to(1, Source.NEO4J));
    }

    @Test
    void eachShardHasARouteOfItsOwn() {
        board.forget(LaneId.of(Copy.REDIS, 1));

        assertThat(router.routes((_, _) -> true)).containsExactly(to(0, Source.REDIS), to(1, Source.NEO4J));
    }

    @Test
    void aStaleCopyIsChosenOnlyForAShardThatIsDown() {
        stand(Copy.REDIS, 10, STALE);
        stand(Copy.NEO4J, 10, STALE);

        assertThat(router.routes((store, shard) -> store != Source.MYSQL || shard == 0))
                .containsExactly(to(0, Source.MYSQL), to(1, Source.REDIS));
    }

    @Test
    void nothingIsChosenWhenAllAreDown() {
        assertThat(router.routes((_, _) -> false)).contains(new Route(0, Optional.empty(), Optional.empty()));
    }

    private static Route to(int shard, Source store) {
        return new Route(shard, Optional.of(store), Optional.of(store));
    }
}
