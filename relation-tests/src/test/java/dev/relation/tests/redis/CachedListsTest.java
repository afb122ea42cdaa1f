package dev.relation.tests.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.PageRequest;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class CachedListsTest {
    private static final long STAR = 0;
    private static final int CAP = 400;

    @AutoClose
    private final Rig rig = Rig.withCap(CAP);

    private final Model model = rig.model;

    @Test
    void anEmptyListIsCachedAndStillExpires() {
        assertThat(rig.followers(STAR, 5)).isEmpty();
        model.follow(1, STAR, 1);
        model.unfollow(1, STAR);
        rig.deliver();

        rig.assertNoLoad(() -> assertThat(rig.followers(STAR, 5)).isEmpty());
        assertThat(rig.redis().getExpire("relation:{0}:in:list")).isBetween(2800L, 4320L);
    }

    @Test
    void aFirstPageLoadsAShortPrefixAndADeepPageTheLongOne() {
        model.fans(STAR, 1, 1000);

        assertThat(rig.followers(STAR, 1)).containsExactly(1000L);
        assertThat(rig.redis().opsForZSet().size("relation:{0}:in:list")).isEqualTo(121);

        assertThat(rig.followers(STAR, new Entry(700, 700), 1).map(Rig::ids)).contains(List.of(699L));
        assertThat(rig.redis().opsForZSet().size("relation:{0}:in:list")).isEqualTo(CAP + 1);
    }

    @Test
    void aPagePastTheCapIsLeftToMySql() {
        model.fans(STAR, 1, 1000);
        Entry nearTheCap = new Entry(605, 605);

        assertThat(rig.followers(STAR, nearTheCap, 10)).isEmpty();
        rig.assertNoLoad(() -> assertThat(rig.followers(STAR, nearTheCap, 10)).isEmpty());
    }

    @Test
    void aWholeListThatOutgrowsTheCapBecomesAPrefix() {
        assertThat(rig.followers(STAR, 5)).isEmpty();
        model.fans(STAR, 1, CAP + 1);
        rig.deliver();

        rig.assertNoLoad(() -> {
            assertThat(rig.followers(STAR, CAP - 1)).hasSize(CAP - 1);
            assertThat(rig.followers(STAR, Entry.TOP, CAP)).isEmpty();
        });
    }

    @Test
    void aCappedListAfterUnfollowsIsStillAPrefixAndTakesNothingOlderThanItsTail() {
        model.fans(STAR, 101, 600);
        rig.deliver();
        assertThat(rig.followers(STAR, 200)).hasSize(200);

        LongStream.rangeClosed(451, 600).forEach(fan -> model.unfollow(fan, STAR));
        model.follow(7, STAR, 7);
        rig.deliver();

        rig.assertNoLoad(() -> {
            assertThat(rig.followers(STAR, 249)).startsWith(450L).endsWith(202L);
            assertThat(rig.followers(STAR, Entry.TOP, 250)).isEmpty();
        });
    }

    @Test
    void aPrefixThatShrankBelowHalfItsCapIsRefilled() {
        model.fans(STAR, 1, 500);
        assertThat(rig.followers(STAR, 200)).hasSize(200);

        LongStream.rangeClosed(151, 500).forEach(fan -> model.unfollow(fan, STAR));
        rig.deliver();

        assertThat(rig.followers(STAR, 200)).hasSize(150);
    }

    @Test
    void onlyListsOfFollowsAreKept() {
        assertThat(rig.cache.page(STAR, ListKind.BLOCKING, new PageRequest(Entry.TOP, 5)))
                .isEmpty();
    }
}
