package dev.relation.core.read.suggest;

import static java.util.stream.Collectors.groupingBy;

import dev.relation.core.edge.Link;
import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/**
 * The access decisions of one request, from the truth and with a statement for each shard. Whoever is on a shard that
 * does not answer is left out. Without the user's own shard nothing can be decided, and the request is refused.
 */
final class Screen {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final SlotMap slots;
    private final Prospects truth;
    private final long user;
    private final Set<Integer> silent = new HashSet<>();

    Screen(SlotMap slots, Prospects truth, long user) {
        this.slots = slots;
        this.truth = truth;
        this.user = user;
    }

    /** Those whom the user still follows, and whose lists they may therefore see. */
    List<Long> friends(List<Long> others) {
        return pass(others, true, Link::following);
    }

    /** Those who may be offered. A private account may not, since the reason would show part of its followers. */
    List<Long> strangers(List<Long> others) {
        return pass(others, false, Link.NONE::equals);
    }

    /** False once the other's shard has failed, so that a request waits for it only once. */
    boolean canDecide(long other) {
        return !silent.contains(slots.shardOf(other));
    }

    boolean isPartial() {
        return !silent.isEmpty();
    }

    private List<Long> pass(List<Long> others, boolean areFollowed, Predicate<Link> fits) {
        Map<Integer, List<Long>> byShard =
                others.stream().filter(this::canDecide).collect(groupingBy(slots::shardOf));
        if (byShard.isEmpty()) {
            return List.of();
        }
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Map<Integer, Future<List<Long>>> lookups = new HashMap<>();
        byShard.forEach((shard, some) -> lookups.put(shard, Futures.start(() -> openAmong(some, areFollowed))));
        Map<Long, Link> links = truth.links(user, others);
        Set<Long> open = new HashSet<>();
        lookups.forEach((shard, lookup) -> {
            try {
                open.addAll(Futures.await(lookup, Duration.ofNanos(deadline - System.nanoTime()), "A lookup"));
            } catch (RefusedException e) {
                silent.add(shard);
            }
        });
        return others.stream()
                .filter(other -> open.contains(other) && fits.test(links.getOrDefault(other, Link.NONE)))
                .toList();
    }

    private List<Long> openAmong(List<Long> others, boolean areFollowed) {
        Set<Long> closed = truth.closedTo(user, others, areFollowed);
        return others.stream().filter(other -> !closed.contains(other)).toList();
    }
}
