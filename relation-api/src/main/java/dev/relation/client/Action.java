package dev.relation.client;

import dev.relation.v1.RelationProto;
import dev.relation.v1.RelationProto.PairRequest;
import dev.relation.v1.RelationsGrpc;
import io.grpc.MethodDescriptor;
import java.util.OptionalLong;

/** What one user can do about another. {@link RelationClient} has a method for each, which says what it means. */
public enum Action {
    FOLLOW,
    UNFOLLOW,
    ACCEPT,
    REMOVE_FOLLOWER,
    BLOCK,
    UNBLOCK,
    MUTE,
    UNMUTE;

    /** The command that {@code user} does this about {@code other}. */
    public Command of(long user, long other) {
        return new Command(this, user, other, OptionalLong.empty());
    }

    MethodDescriptor<PairRequest, RelationProto.Written> method() {
        return switch (this) {
            case FOLLOW -> RelationsGrpc.getFollowMethod();
            case UNFOLLOW -> RelationsGrpc.getUnfollowMethod();
            case ACCEPT -> RelationsGrpc.getAcceptMethod();
            case REMOVE_FOLLOWER -> RelationsGrpc.getRemoveFollowerMethod();
            case BLOCK -> RelationsGrpc.getBlockMethod();
            case UNBLOCK -> RelationsGrpc.getUnblockMethod();
            case MUTE -> RelationsGrpc.getMuteMethod();
            case UNMUTE -> RelationsGrpc.getUnmuteMethod();
        };
    }
}
