package dev.relation.core.read.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The truth knows of ties that no copy has shown yet. Users 6 and 7 are closed to the user. */
class ScreenTest {
    private static final Link FOLLOWING = Link.NONE.withState(FollowState.FOLLOWING, 1);
    private static final Map<Long, Link> LINKS = Map.of(
            1L, FOLLOWING,
            2L, Link.NONE.withState(FollowState.REQUESTED, 1),
            3L, Link.NONE.withBlocking(true, 1),
            4L, Link.NONE.withMuting(true, 1),
            5L, FOLLOWING.ended(),
            6L, FOLLOWING);

    private final SlotMap slots = SlotMap.even(2);
    private final AtomicInteger failures = new AtomicInteger();
    private volatile int deadShard = -1;
    private final Screen screen = new Screen(slots, new Truth(), 0);

    @Test
    void aFriendIsStillFollowedAndAStrangerHasNoTie() {
        assertThat(screen.friends(users(1, 8))).containsExactly(1L);
        assertThat(screen.strangers(users(1, 8))).containsExactly(5L, 8L);
        assertThat(screen.isPartial()).isFalse();
    }

    @Test
    void aDeadShardIsAskedOnceAndItsUsersAreLeftOut() {
        deadShard = 1 - slots.shardOf(0);
        List<Long> living = users(10, 40).stream()
                .filter(user -> slots.shardOf(user) != deadShard)
                .toList();

        assertThat(screen.strangers(users(10, 40))).isEqualTo(living);
        assertThat(screen.strangers(users(10, 40))).isEqualTo(living);
        assertThat(screen.isPartial()).isTrue();
        assertThat(failures).hasValue(1);
    }

    private static List<Long> users(long first, long last) {
        return LongStream.rangeClosed(first, last).boxed().toList();
    }

    private final class Truth implements Prospects {
        @Override
        public Map<Long, Link> links(long user, List<Long> others) {
            return LINKS;
        }

        @Override
        public Set<Long> closedTo(long user, List<Long> others, boolean areFollowed) {
            if (slots.shardOf(others.getFirst()) == deadShard) {
                failures.incrementAndGet();
                throw RefusedException.unavailable("The shard is dead");
            }
            return Set.of(6L, 7L);
        }

        @Override
        public List<Followed> mostFollowed(int shard, int limit) {
            throw new UnsupportedOperationException();
        }
    }
}
