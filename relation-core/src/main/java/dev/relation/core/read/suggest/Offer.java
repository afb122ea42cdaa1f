package dev.relation.core.read.suggest;

import java.util.List;

/**
 * The suggestions for one user, best first.
 *
 * @param isPartial whether the users of a shard were left out because it did not answer
 */
public record Offer(List<Suggestion> items, boolean isPartial) {}
