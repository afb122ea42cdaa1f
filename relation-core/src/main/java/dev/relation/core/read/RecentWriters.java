package dev.relation.core.read;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.relation.core.consistency.Token;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** The tokens of those who wrote through this instance, for as long as a copy may lack their writes unlabelled. */
public final class RecentWriters {
    private static final int MAX_USERS = 1_000_000;

    private final Cache<Long, Token> tokens;

    public RecentWriters(Duration maxStaleness) {
        tokens = Caffeine.newBuilder()
                .expireAfterWrite(maxStaleness.plusSeconds(1))
                .maximumSize(MAX_USERS)
                .build();
    }

    public void remember(long user, Token token) {
        tokens.asMap().merge(user, token, Token::and);
    }

    Demand demand(Token required, List<Long> users) {
        Token wanted = required;
        for (long user : users) {
            wanted = wanted.and(Objects.requireNonNullElse(tokens.getIfPresent(user), Token.NONE));
        }
        return new Demand(required, wanted);
    }
}
