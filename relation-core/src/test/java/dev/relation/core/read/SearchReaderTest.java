package dev.relation.core.read;

import static dev.relation.core.refusal.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.store.Source;
import dev.relation.core.store.search.Hits;
import dev.relation.core.store.search.SearchIndex;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SearchReaderTest extends ReadFixture implements SearchIndex {
    private final SearchReader search = new SearchReader(freshness, reader, this);

    @Test
    void anIndexThatIsOffOrHasNoPositionSaysSo() {
        assertRefused(
                        Refusal.UNAVAILABLE,
                        () -> new SearchReader(freshness, reader, null).find(USER, Side.IN, "a", FIRST, Token.NONE))
                .hasMessageContaining("switched off");
        assertRefused(Refusal.UNAVAILABLE, () -> find(Side.IN)).hasMessageContaining("being rebuilt");
    }

    @Test
    void followersAreTheIndexsAndAFollowingListIsSentToIt() {
        stand(Copy.SEARCH, 10, Duration.ZERO);

        assertThat(find(Side.IN).value().items()).map(Hit::userId).containsExactly(9L);
        assertThat(redis.calls).hasValue(0);
        assertThat(find(Side.OUT).value().items())
                .containsExactlyInAnyOrder(new Hit(8, "a", 2, 0), new Hit(7, "a", 1, 0));
    }

    @Test
    void aSearchIsStaleIfTheIndexOrTheListIs() {
        stand(Copy.SEARCH, 10, STALE);
        assertStale(find(Side.IN), Source.SEARCH);

        stand(Copy.SEARCH, 10, Duration.ZERO);
        STORED.forEach(copy -> stand(copy, 10, STALE));
        mysql.fail();
        assertFresh(find(Side.IN), Source.SEARCH);
        assertStale(find(Side.OUT), Source.SEARCH);
    }

    @Test
    void aFollowingListThatIsTooLongForTheIndexIsRefused() {
        stand(Copy.SEARCH, 10, Duration.ZERO);
        redis.isEndless = true;

        assertRefused(Refusal.TOO_LARGE, () -> find(Side.OUT)).hasMessageContaining("over 65000");
    }

    private Answer<Hits> find(Side side) {
        return search.find(USER, side, "a", FIRST, Token.NONE);
    }

    @Override
    public List<Hit> followersOf(long user, String text, PageRequest request) {
        return List.of(new Hit(9, text, 1, 0));
    }

    @Override
    public List<Hit> among(Map<Long, Long> candidates, String text, PageRequest request) {
        return candidates.entrySet().stream()
                .map(each -> new Hit(each.getKey(), text, each.getValue(), 0))
                .toList();
    }
}
