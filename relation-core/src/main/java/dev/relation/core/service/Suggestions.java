package dev.relation.core.service;

import dev.relation.core.access.Policy;
import dev.relation.core.access.Quotas;
import dev.relation.core.read.Answer;
import dev.relation.core.read.suggest.Offer;
import dev.relation.core.read.suggest.Suggester;
import dev.relation.core.refusal.RefusedException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Whom to follow. A service gets what the user would, since it asks in order to show them. */
public final class Suggestions {
    public static final int DEFAULT_LIMIT = 20;
    public static final int MAX_LIMIT = 100;

    /** How many requests a call counts as, and how many friends' lists make one more. */
    private static final int BASE_COST = 10;

    private static final int LISTS_PER_REQUEST = 5;

    private final Suggester suggester;
    private final Quotas quotas;

    public Suggestions(Suggester suggester, Quotas quotas) {
        this.suggester = suggester;
        this.quotas = quotas;
    }

    public Answer<Offer> of(Call call, long user, @Nullable Integer asked) {
        quotas.admit(call.caller(), 1);
        int limit = Objects.requireNonNullElse(asked, DEFAULT_LIMIT);
        if (limit < 1 || limit > MAX_LIMIT) {
            throw RefusedException.invalid("limit", "must be from 1 to " + MAX_LIMIT);
        }
        Policy.requireSelf(call.caller(), user);
        return suggester.suggest(
                user,
                limit,
                call.consistency(),
                lists -> quotas.admitRest(call.caller(), BASE_COST + lists / LISTS_PER_REQUEST));
    }
}
