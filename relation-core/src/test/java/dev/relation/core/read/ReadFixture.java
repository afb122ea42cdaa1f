package dev.relation.core.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.core.consistency.Gtid;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Token;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.shard.Layout;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;

/** A reader over three fake stores and two shards. Every lane starts fresh, at transaction 10. */
abstract class ReadFixture {
    static final List<Copy> STORED = List.of(Copy.FOLLOWER, Copy.REDIS, Copy.NEO4J);
    /** On shard 0. */
    static final long USER = 2;

    static final PageRequest FIRST = new PageRequest(Entry.TOP, 20);
    static final Duration MAX_STALENESS = Duration.ofMinutes(1);
    static final Duration STALE = MAX_STALENESS.multipliedBy(2);
    static final int DEEP_PAGES_PER_SECOND = 2;

    /** Long enough for a new thread to answer on a busy machine. */
    private static final Duration GRAPH_PATIENCE = Duration.ofSeconds(2);

    private static final UUID SERVER = new UUID(0, 1);

    /** A write of the user's that no lane has yet. */
    static final Token WRITE = Token.of(new Gtid(0, SERVER, 11));

    final FakeStore redis = new FakeStore(Source.REDIS);
    final FakeStore neo4j = new FakeStore(Source.NEO4J);
    final FakeStore mysql = new FakeStore(Source.MYSQL);
    Layout layout = SlotMap.even(2).layout();
    long confirmedAt = Long.MAX_VALUE;
    final AtomicInteger settlings = new AtomicInteger();
    final SlotMap slots = new SlotMap() {
        @Override
        public Layout layout() {
            return layout;
        }

        @Override
        public Layout settle() {
            settlings.incrementAndGet();
            return layout;
        }

        @Override
        public long confirmedAt(int shard) {
            return confirmedAt;
        }
    };
    final LaneBoard board = new LaneBoard();
    final Freshness freshness = new Freshness(slots, board, MAX_STALENESS);
    final LocalCache cache = new LocalCache(freshness, 1 << 20);
    final RecentWriters writers = new RecentWriters(MAX_STALENESS);
    final Router router =
            new Router(slots, freshness, List.of(redis, neo4j, mysql), DEEP_PAGES_PER_SECOND, GRAPH_PATIENCE);
    final GraphReader reader =
            new GraphReader(slots, new MemoryRoute(slots, freshness, null, router), router, cache, writers);

    @BeforeEach
    void startLanes() {
        STORED.forEach(copy -> stand(copy, 10, Duration.ZERO));
    }

    /** Puts all lanes of the copy at a transaction, with a heartbeat of some age. */
    void stand(Copy copy, long transaction, Duration age) {
        List<Mark> marks = slots.shards().stream()
                .map(shard -> new Mark(
                        shard,
                        GtidSet.parse(SERVER + ":1-" + transaction),
                        System.currentTimeMillis() - age.toMillis()))
                .toList();
        for (Mark mark : marks) {
            for (int target : copy.equals(Copy.FOLLOWER) ? slots.shards() : List.of(mark.source())) {
                board.post(
                        new LaneId(copy, mark.source(), target),
                        new Position.Streaming(1, "", mark, copy.isCache() ? marks : List.of()));
            }
        }
    }

    Answer<Page> following(Token token) {
        return reader.list(USER, ListKind.FOLLOWING, FIRST, new Consistency(token, null));
    }

    Answer<Page> followers(Token token) {
        return reader.list(USER, ListKind.FOLLOWERS, FIRST, new Consistency(token, null));
    }

    static void assertFresh(Answer<?> answer, Source source) {
        assertThat(answer.source()).isEqualTo(source);
        assertThat(answer.staleMs()).isEmpty();
    }

    static void assertStale(Answer<?> answer, Source source) {
        assertThat(answer.source()).isEqualTo(source);
        assertThat(answer.staleMs().orElseThrow()).isLessThan(2 * STALE.toMillis());
    }
}
