package dev.relation.bench.baseline;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.web.server.ResponseStatusException;

/** Reads are cache-aside. A write is a transaction on each of the two users' shards, each followed by the cache. */
@Service
final class Follows {
    record Relationships(Set<Long> following, Set<Long> followers) {}

    record Followed(boolean changed, boolean followedBy) {}

    private final Shards shards;
    private final Cache cache;

    Follows(Shards shards, Cache cache) {
        this.shards = shards;
        this.cache = cache;
    }

    List<Entry> newest(Table table, long user, int limit) {
        return cache.newest(table, user, limit)
                .orElseGet(() -> fill(table, user).stream().limit(limit).toList());
    }

    List<Entry> after(Table table, long user, Entry last, int limit) {
        return shards.of(user).mapper().after(table, user, last, limit);
    }

    Counts counts(long user) {
        return cache.counts(user).orElseGet(() -> {
            Counts counts = shards.of(user).mapper().counts(user).orElse(new Counts(0, 0));
            cache.store(user, counts);
            return counts;
        });
    }

    Relationships relationships(long user, List<Long> others) {
        List<Optional<Cache.Probe>> probes = cache.probeBoth(user, others);
        return new Relationships(
                among(Table.FOLLOWING, user, others, probes.getFirst()),
                among(Table.FOLLOWERS, user, others, probes.getLast()));
    }

    /** Walks the bounded list and probes the other, which may be a celebrity's. */
    List<Entry> knownFollowers(long user, long other) {
        List<Entry> following = newest(Table.FOLLOWING, user, Cache.LIST_CAP);
        if (following.isEmpty()) {
            return following;
        }
        List<Long> ids = following.stream().map(Entry::user).toList();
        Set<Long> known = among(Table.FOLLOWERS, other, ids, cache.probe(Table.FOLLOWERS, other, ids));
        return following.stream().filter(entry -> known.contains(entry.user())).toList();
    }

    boolean showsLists(long owner, long viewer) {
        return shards.of(owner).mapper().showsLists(owner, viewer);
    }

    Followed follow(long user, long other) {
        FollowMapper.Standing standing = shards.of(other).mapper().standing(other, user);
        if (standing.refuses()) {
            throw new ResponseStatusException(HttpStatus.CONFLICT, "The user is private or blocks you");
        }
        long now = System.currentTimeMillis();
        boolean changed = add(Table.FOLLOWING, user, new Entry(other, now), Cache.LIST_CAP);
        // Also when nothing changed, so that a retry finishes a follow that failed halfway.
        add(Table.FOLLOWERS, other, new Entry(user, now), Long.MAX_VALUE);
        return new Followed(changed, standing.followsBack());
    }

    private boolean add(Table table, long user, Entry entry, long limit) {
        Shards.Shard shard = shards.of(user);
        boolean added = shard.transactions().execute(_ -> {
            boolean isNew = shard.mapper().add(table, user, entry);
            // The count comes last, so that a popular account's row is locked for the shortest time.
            if (isNew && !shard.mapper().increment(table, user, limit)) {
                throw new ResponseStatusException(HttpStatus.CONFLICT, "The user follows too many");
            }
            return isNew;
        });
        if (added) {
            cache.add(table, user, entry);
        }
        return added;
    }

    private Set<Long> among(Table table, long user, List<Long> others, Optional<Cache.Probe> cached) {
        Cache.Probe probe = cached.orElseGet(() -> {
            List<Entry> newest = fill(table, user);
            return new Cache.Probe(
                    newest.stream().map(Entry::user).collect(Collectors.toSet()), newest.size() < Cache.LIST_CAP);
        });
        return probe.whole() ? probe.found() : shards.of(user).mapper().among(table, user, others);
    }

    private List<Entry> fill(Table table, long user) {
        List<Entry> newest = shards.of(user).mapper().newest(table, user, Cache.LIST_CAP);
        cache.store(table, user, newest);
        return newest;
    }
}
