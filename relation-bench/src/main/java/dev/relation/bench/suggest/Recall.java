package dev.relation.bench.suggest;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The share of the hidden follows that were offered.
 *
 * @param byUser the mean of each user's own share
 * @param overall of all hidden follows together, in which those who follow many count for more
 */
public record Recall(double byUser, double overall) {
    /** It takes the offers to each user who has a hidden follow. */
    static Recall of(Split split, Map<Long, List<Long>> offers) {
        double shares = 0;
        long found = 0;
        for (var offer : offers.entrySet()) {
            Set<Long> hidden = split.hidden.get(offer.getKey());
            long hits = offer.getValue().stream().filter(hidden::contains).count();
            shares += (double) hits / hidden.size();
            found += hits;
        }
        return new Recall(shares / offers.size(), (double) found / split.hidden.size());
    }
}
