package dev.relation.client;

import dev.relation.v1.RelationProto;

/** How many a user follows, and how many follow them. */
public record Counts(long userId, long following, long followers) {
    static Counts of(RelationProto.Counts counts) {
        return new Counts(counts.getUserId(), counts.getFollowing(), counts.getFollowers());
    }
}
