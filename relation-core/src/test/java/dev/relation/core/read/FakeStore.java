package dev.relation.core.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Graph;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counts;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Each user follows 7 and 8, and is followed by 8. It can be made to fail, hang or miss. */
final class FakeStore implements Graph {
    final AtomicInteger calls = new AtomicInteger();
    volatile Runnable onCall = () -> {};
    volatile boolean keepsPages = true;
    volatile boolean isEndless;

    private final Source source;

    FakeStore(Source source) {
        this.source = source;
    }

    void fail() {
        onCall = () -> {
            throw RefusedException.unavailable(source + " is down");
        };
    }

    /** Calls hang until the latch is counted down. */
    CountDownLatch hang() {
        var latch = new CountDownLatch(1);
        onCall = () -> assertThat(Uninterruptibles.awaitUninterruptibly(latch, Duration.ofSeconds(10)))
                .isTrue();
        return latch;
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public Optional<Page> page(long user, ListKind kind, PageRequest request) {
        return answer(
                keepsPages
                        ? Optional.of(
                                new Page(List.of(new Entry(8, 2), new Entry(7, 1)), isEndless, OptionalLong.empty()))
                        : Optional.empty());
    }

    @Override
    public List<Counts> counts(List<Long> users) {
        return answer(users.stream().map(user -> new Counts(user, 2, 1)).toList());
    }

    @Override
    public List<Relationship> relationships(long user, List<Long> others) {
        return answer(others.stream()
                .map(other -> new Relationship(other, true, other == 8, false, false, false, false, false))
                .toList());
    }

    @Override
    public Page intersection(long user, long other, Side sideOfOther, PageRequest request) {
        return answer(Page.of(List.of(new Entry(8, 2)), request).withTotal(1));
    }

    @Override
    public List<Edge> scan(Pair after, int limit) {
        return List.of();
    }

    @Override
    public Map<Pair, Edge> find(Collection<Pair> pairs) {
        return Map.of();
    }

    private <T> T answer(T value) {
        calls.incrementAndGet();
        onCall.run();
        return value;
    }
}
