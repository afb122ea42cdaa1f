package dev.relation.core.read.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.relation.core.read.suggest.Prospects.Followed;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Both shards have rows for all users, as during a move, and a user has as many followers as their id. */
class PopularTest {
    private final SlotMap slots = SlotMap.even(2);
    private final AtomicInteger scans = new AtomicInteger();
    private volatile int users = 10;
    private volatile int deadShard = -1;
    private volatile long clearedAt;
    private final Popular popular = new Popular(
            slots,
            Reflection.newProxy(Prospects.class, (_, _, arguments) -> scan((int) arguments[0])),
            () -> clearedAt);

    @Test
    void theShardsOwnUsersAreMergedUpToTheBound() {
        users = 3 * Popular.KEPT;

        assertThat(popular.accounts()).isEqualTo(new Popular.Accounts(all().subList(0, Popular.KEPT), false));
    }

    @Test
    void manyRequestsShareAScanUntilTheCachesAreCleared() {
        IntStream.range(0, 100).forEach(_ -> popular.accounts());
        assertThat(scans).hasValueBetween(2, 4);

        users = 11;
        clearedAt = System.currentTimeMillis();
        assertThat(popular.accounts().users()).startsWith(11L);
    }

    @Test
    void aDeadShardIsLeftOutUnlessAnEarlierScanStandsIn() {
        clearedAt = Long.MAX_VALUE;
        deadShard = 1;
        List<Long> living =
                all().stream().filter(user -> slots.shardOf(user) == 0).toList();
        assertThat(popular.accounts()).isEqualTo(new Popular.Accounts(living, true));

        deadShard = 0;
        assertThat(popular.accounts()).isEqualTo(new Popular.Accounts(all(), false));
    }

    private List<Long> all() {
        return LongStream.rangeClosed(1, users).boxed().toList().reversed();
    }

    private List<Followed> scan(int shard) {
        scans.incrementAndGet();
        if (shard == deadShard) {
            throw RefusedException.unavailable("The shard is dead");
        }
        return all().stream().map(user -> new Followed(user, user)).toList();
    }
}
