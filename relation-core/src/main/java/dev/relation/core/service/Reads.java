package dev.relation.core.service;

import dev.relation.core.access.Policy;
import dev.relation.core.access.Quotas;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.read.Answer;
import dev.relation.core.read.GraphReader;
import dev.relation.core.read.StatsReader;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.count.Counts;
import dev.relation.core.store.count.Stats;
import dev.relation.core.write.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The reads of the API. */
public final class Reads {
    private static final PageRequest SAMPLE = new PageRequest(Entry.TOP, 3);

    private final GraphReader graph;
    private final StatsReader stats;
    private final Truth truth;
    private final Policy policy;
    private final Quotas quotas;

    public Reads(GraphReader graph, StatsReader stats, Truth truth, Policy policy, Quotas quotas) {
        this.graph = graph;
        this.stats = stats;
        this.truth = truth;
        this.policy = policy;
        this.quotas = quotas;
    }

    public Answer<Page> list(Call call, long user, ListKind kind, PageRequest request) {
        admit(call);
        policy.requireList(call.caller(), user, kind);
        return graph.list(user, kind, request, call.consistency());
    }

    public Answer<Page> mutuals(Call call, long user, PageRequest request) {
        admit(call);
        policy.requireFollows(call.caller(), user);
        return graph.mutuals(user, request, call.consistency());
    }

    public Answer<Page> commonFollowing(Call call, long user, long other, PageRequest request) {
        return intersection(call, user, other, Side.OUT, request);
    }

    public Answer<Page> knownFollowers(Call call, long user, long other, PageRequest request) {
        return intersection(call, user, other, Side.IN, request);
    }

    public Answer<List<Relationship>> relationships(Call call, long user, List<Long> others) {
        admit(call);
        Policy.requireSelf(call.caller(), user);
        return graph.relationships(user, checked(others), call.consistency());
    }

    /** Anyone may see anyone's counts. */
    public Answer<List<Counts>> counts(Call call, List<Long> users) {
        admit(call);
        return graph.counts(checked(users), call.consistency());
    }

    /** {@code other} as {@code user} sees them. */
    public Answer<Profile> profile(Call call, long user, long other) {
        admit(call);
        Policy.requireSelf(call.caller(), user);
        Answer<List<Counts>> counts = graph.counts(List.of(other), call.consistency());
        Answer<List<Relationship>> relationship = graph.relationships(user, List.of(other), call.consistency());
        Optional<Answer<Page>> known = isKnownToSee(user, other)
                ? Optional.of(graph.intersection(user, other, Side.IN, SAMPLE, call.consistency()))
                : Optional.empty();
        List<Answer<?>> parts = new ArrayList<>(List.of(counts, relationship));
        known.ifPresent(parts::add);
        return Answer.of(
                new Profile(counts.value().getFirst(), relationship.value().getFirst(), known.map(Answer::value)),
                parts);
    }

    /** Anyone may know, as they would from asking for the user's lists. */
    public boolean isPrivate(Call call, long user) {
        admit(call);
        return truth.isPrivate(user);
    }

    public Answer<Stats> stats(Call call) {
        admit(call);
        return stats.read(call.token());
    }

    private Answer<Page> intersection(Call call, long user, long other, Side sideOfOther, PageRequest request) {
        admit(call);
        policy.requireFollows(call.caller(), user);
        policy.requireFollows(call.caller(), other);
        return graph.intersection(user, other, sideOfOther, request, call.consistency());
    }

    /** With the deciding shard down, the rest of a profile is still worth showing. */
    private boolean isKnownToSee(long user, long other) {
        try {
            return policy.maySeeFollows(user, other);
        } catch (RefusedException e) {
            return false;
        }
    }

    private void admit(Call call) {
        quotas.admit(call.caller(), 1);
    }

    private static List<Long> checked(List<Long> ids) {
        if (ids.size() > GraphReader.MAX_IDS) {
            throw RefusedException.invalid("ids", "must hold at most " + GraphReader.MAX_IDS + " ids");
        }
        return ids;
    }
}
