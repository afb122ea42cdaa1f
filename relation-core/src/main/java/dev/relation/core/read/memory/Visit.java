package dev.relation.core.read.memory;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Futures;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.store.Graph;
import dev.relation.core.store.Snapshots.Prefix;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One read from memory. Its answer holds every change that the local lanes had applied when it began. There is none if
 * the stores should give it instead, and a fill that fails or is late is refused as UNAVAILABLE.
 */
public final class Visit {
    private static final Duration PATIENCE = Duration.ofMillis(500);
    private static final int MAX_PROBES = 500;

    private final Memory memory;
    private final BooleanSupplier mayFill;
    private final long now = System.currentTimeMillis();
    private Source source = Source.LOCAL;

    Visit(Memory memory, BooleanSupplier mayFill) {
        this.memory = memory;
        this.mayFill = mayFill;
    }

    /** MySQL, if any of the answer had to be read there. */
    public Source source() {
        return source;
    }

    public Optional<Page> page(Half half, PageRequest request) {
        return holdAll(List.of(half), true)
                .map(List::getFirst)
                .flatMap(held -> held.page(request).or(() -> {
                    if (Memory.isSmall(held)) {
                        return fill(half, () -> memory.fillSmall(half, true)).flatMap(more -> more.page(request));
                    }
                    // Deeper pages of a long list are Redis's.
                    return Prefix.shortServes(request)
                            ? fill(half, () -> memory.fillPrefix(half)).flatMap(more -> more.page(request))
                            : Optional.empty();
                }));
    }

    public Optional<List<Counts>> counts(List<Long> users) {
        List<Half> halves = new ArrayList<>(2 * users.size());
        for (long user : users) {
            halves.add(new Half(user, Side.OUT));
            halves.add(new Half(user, Side.IN));
        }
        return holdAll(halves, false).map(held -> {
            List<Counts> counts = new ArrayList<>(users.size());
            for (int i = 0; i < users.size(); i++) {
                counts.add(new Counts(
                        users.get(i),
                        held.get(2 * i).count(),
                        held.get(2 * i + 1).count()));
            }
            return counts;
        });
    }

    public Optional<List<Relationship>> relationships(long user, List<Long> others) {
        var out = new Half(user, Side.OUT);
        var in = new Half(user, Side.IN);
        return holdAll(List.of(out, in), true)
                .flatMap(held -> links(out, held.getFirst(), others)
                        .flatMap(outward -> links(in, held.getLast(), others).map(inward -> {
                            List<Relationship> relationships = new ArrayList<>(others.size());
                            for (long other : others) {
                                relationships.add(Relationship.of(other, outward.apply(other), inward.apply(other)));
                            }
                            return relationships;
                        })));
    }

    /** As {@link Graph#intersection}. */
    public Optional<Page> intersection(long user, Half other, PageRequest request) {
        var own = new Half(user, Side.OUT);
        return holdAll(List.of(own, other), true)
                .flatMap(held -> whole(own, held.getFirst(), MAX_PROBES)
                        .filter(Held::isWhole)
                        .map(Held::newest)
                        .flatMap(following -> links(other, held.getLast(), Lists.transform(following, Entry::userId))
                                .map(links -> Page.within(
                                        following.stream()
                                                .filter(entry -> links.apply(entry.userId())
                                                        .following())
                                                .toList(),
                                        request))));
    }

    /** The half with all its links, if it has them or is worth loading for {@code asked} of them. */
    private Optional<Held> whole(Half half, Held held, int asked) {
        if (held.links() != null) {
            return Optional.of(held);
        }
        Optional<Held> loaded = Optional.empty();
        if (Memory.isSmall(held)) {
            loaded = fill(half, () -> memory.fillSmall(half, true));
        } else if (memory.repaysLoading(half, held, asked)) {
            if (held.count() <= Held.MAX_LIST) {
                loaded = fill(half, () -> memory.fillLinks(half));
            } else {
                // That takes seconds, so this read and the next few go on without.
                var _ = memory.fillLinks(half);
            }
        }
        return loaded.filter(each -> each.links() != null);
    }

    private Optional<LongFunction<Link>> links(Half half, Held held, List<Long> others) {
        Links links = whole(half, held, others.size()).map(Held::links).orElse(null);
        if (links != null) {
            return Optional.of(links::get);
        }
        if (others.size() > MAX_PROBES || !goesToMySql()) {
            return Optional.empty();
        }
        Map<Long, Link> probed = memory.probe(half, others);
        return Optional.of(other -> probed.getOrDefault(other, Link.NONE));
    }

    /** Something of each half, with all that are missing loaded together. */
    private Optional<List<Held>> holdAll(List<Half> halves, boolean generous) {
        List<@Nullable Held> found = new ArrayList<>(halves.size());
        boolean admitted = true;
        for (Half half : halves) {
            Held held = find(half);
            found.add(held);
            admitted &= held != null || memory.admits(half, now);
        }
        if (found.contains(null) && !(admitted && goesToMySql())) {
            return Optional.empty();
        }
        List<@Nullable CompletableFuture<Optional<Held>>> fills = new ArrayList<>(halves.size());
        for (int i = 0; i < halves.size(); i++) {
            fills.add(found.get(i) == null ? memory.fillSmall(halves.get(i), generous) : null);
        }
        List<Held> all = new ArrayList<>(halves.size());
        for (int i = 0; i < halves.size(); i++) {
            CompletableFuture<Optional<Held>> fill = fills.get(i);
            Held held = fill == null ? found.get(i) : await(halves.get(i), fill).orElse(null);
            if (held == null) {
                return Optional.empty();
            }
            all.add(held);
        }
        return Optional.of(all);
    }

    private @Nullable Held find(Half half) {
        return memory.shelf().get(half, memory.epoch(half), now);
    }

    private Optional<Held> fill(Half half, Supplier<CompletableFuture<Optional<Held>>> begin) {
        return goesToMySql() ? await(half, begin.get()) : Optional.empty();
    }

    /** A fill that this read has joined may have begun in an earlier epoch. */
    private Optional<Held> await(Half half, CompletableFuture<Optional<Held>> fill) {
        return Futures.await(fill, PATIENCE, "A fill").filter(held -> held.epoch() == memory.epoch(half));
    }

    private boolean goesToMySql() {
        if (source == Source.LOCAL && mayFill.getAsBoolean()) {
            source = Source.MYSQL;
        }
        return source == Source.MYSQL;
    }
}
