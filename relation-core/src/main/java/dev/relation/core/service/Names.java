package dev.relation.core.service;

import dev.relation.core.access.Policy;
import dev.relation.core.access.Quotas;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.read.Answer;
import dev.relation.core.read.SearchReader;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.search.Hits;
import dev.relation.core.store.search.People;
import dev.relation.core.write.rule.Rules;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Names, and the searches that they are kept for. Names can be saved while search is off or down. */
public final class Names {
    public static final int MAX_LENGTH = 200;
    public static final int MAX_NAMES = 1000;

    private final People people;
    private final SearchReader reader;
    private final Policy policy;
    private final Quotas quotas;

    public Names(People people, SearchReader reader, Policy policy, Quotas quotas) {
        this.people = people;
        this.reader = reader;
        this.policy = policy;
        this.quotas = quotas;
    }

    /** An empty name removes the one that is there. */
    public Token save(Call call, long user, String name) {
        People.Saved saved = saveAll(call, Map.of(user, name));
        if (!saved.erased().isEmpty()) {
            throw Rules.erased();
        }
        return saved.token();
    }

    /** Passes over the users who are erased. */
    public People.Saved saveAll(Call call, Map<Long, String> names) {
        quotas.admit(call.caller(), 1);
        if (names.size() > MAX_NAMES) {
            throw new RefusedException(Refusal.TOO_LARGE, "One call saves at most " + MAX_NAMES + " names");
        }
        names.forEach((user, name) -> {
            Policy.requireSelf(call.caller(), user);
            check("name", name);
        });
        People.Saved saved = people.save(names);
        return new People.Saved(saved.token().and(call.token()), saved.erased());
    }

    public String nameOf(Call call, long user) {
        quotas.admit(call.caller(), 1);
        Policy.requireSelf(call.caller(), user);
        return people.nameOf(user);
    }

    public Answer<Hits> search(Call call, long user, Side side, String text, PageRequest request) {
        quotas.admit(call.caller(), 1);
        if (text.isBlank()) {
            throw RefusedException.invalid("q", "is required");
        }
        check("q", text);
        policy.requireFollows(call.caller(), user);
        return reader.find(user, side, text, request, call.token());
    }

    private static void check(String field, String text) {
        if (text.codePointCount(0, text.length()) > MAX_LENGTH) {
            throw RefusedException.invalid(field, "must have at most " + MAX_LENGTH + " characters");
        }
        if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            throw RefusedException.invalid(field, "holds half of a surrogate pair");
        }
    }
}
