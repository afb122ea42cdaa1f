package dev.relation.client;

import dev.relation.v1.RelationProto;

/** All that holds between a user and {@code userId}, as the former sees it. */
public record Relationship(
        long userId,
        boolean following,
        boolean followedBy,
        boolean requested,
        boolean requestedBy,
        boolean blocking,
        boolean blockedBy,
        boolean muting) {
    static Relationship of(RelationProto.Relationship sent) {
        return new Relationship(
                sent.getUserId(),
                sent.getFollowing(),
                sent.getFollowedBy(),
                sent.getRequested(),
                sent.getRequestedBy(),
                sent.getBlocking(),
                sent.getBlockedBy(),
                sent.getMuting());
    }
}
