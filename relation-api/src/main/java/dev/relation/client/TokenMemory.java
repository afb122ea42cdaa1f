package dev.relation.client;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * The tokens of recent writes, under both users of each. With one token for the whole client, every read of a busy
 * backend would wait for the latest write of a stranger.
 *
 * <p>Only the server can merge tokens. So a write carries those known so far, and its own then replaces them. What is
 * left for a user are the tokens of writes that overlapped, which are no more than there were threads.
 */
final class TokenMemory {
    static final int MAX_TOKENS = 100_000;

    /** Far past the staleness bound, after which a read shows the write or is labelled stale. */
    private static final Duration LIFE = Duration.ofMinutes(5);

    private final Cache<Long, Set<String>> byUser = CacheBuilder.newBuilder()
            .maximumWeight(MAX_TOKENS)
            .weigher((Long user, Set<String> tokens) -> tokens.size())
            .expireAfterWrite(LIFE)
            .build();

    Set<String> of(Collection<Long> users) {
        Set<String> tokens = new HashSet<>();
        for (Long user : users) {
            Set<String> known = byUser.getIfPresent(user);
            if (known != null) {
                tokens.addAll(known);
            }
        }
        return tokens;
    }

    /** Notes a token that stands for those that its write carried too. */
    void replace(Collection<Long> users, Set<String> carried, String token) {
        Set<String> alone = Set.of(token);
        for (Long user : users) {
            byUser.asMap().merge(user, alone, (known, added) -> {
                Set<String> left = new HashSet<>(known);
                left.removeIf(carried::contains);
                left.addAll(added);
                return Set.copyOf(left);
            });
        }
    }
}
