package dev.relation.core.read.suggest;

import com.google.common.collect.Comparators;
import dev.relation.core.paging.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An account that may be offered, with the friends who follow it. */
final class Candidate {
    private static final int NAMED_FRIENDS = 3;

    private final long user;
    private final List<Long> named = new ArrayList<>(0);
    private int friends;
    private double weight;

    Candidate(long user) {
        this.user = user;
    }

    /**
     * The weightiest of those whom the friends follow, in order. A friend who follows few counts for more, as in the
     * Adamic-Adar index.
     */
    static List<Candidate> among(Map<Long, List<Entry>> followingByFriend, int limit) {
        Map<Long, Candidate> found = new HashMap<>();
        followingByFriend.forEach((friend, following) -> {
            double weight = 1 / Math.log(2 + following.size());
            following.forEach(entry ->
                    found.computeIfAbsent(entry.userId(), Candidate::new).add(friend, weight));
        });
        return found.values().stream()
                .collect(Comparators.greatest(
                        limit,
                        Comparator.comparingDouble((Candidate each) -> each.weight)
                                .thenComparingLong(Candidate::user)));
    }

    long user() {
        return user;
    }

    /** Those whom no friend follows come out in order of their followers. */
    double score(long followers) {
        return (friends == 0 ? 1 : weight) * Math.sqrt(Math.sqrt(1.0 + followers));
    }

    Suggestion toSuggestion(long followers) {
        return new Suggestion(user, followers, List.copyOf(named), friends);
    }

    private void add(long friend, double more) {
        weight += more;
        if (++friends <= NAMED_FRIENDS) {
            named.add(friend);
        }
    }
}
