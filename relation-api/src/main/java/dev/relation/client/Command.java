package dev.relation.client;

import dev.relation.v1.RelationProto;
import java.util.OptionalLong;

/** A write as a value, for a batch or a condition. Make one with {@link Action#of}. */
public record Command(Action action, long user, long other, OptionalLong version) {
    /** Applies only while the edge is at this {@link Written#version()}, which is 0 if it was never written. */
    public Command ifVersion(long expected) {
        return new Command(action, user, other, OptionalLong.of(expected));
    }

    RelationProto.PairRequest.Builder alone() {
        var request = RelationProto.PairRequest.newBuilder().setUserId(user).setOtherId(other);
        version.ifPresent(request::setIfVersion);
        return request;
    }

    RelationProto.Command inBatch() {
        var command = RelationProto.Command.newBuilder()
                .setAction(RelationProto.Action.valueOf("ACTION_" + action.name()))
                .setUserId(user)
                .setOtherId(other);
        version.ifPresent(command::setIfVersion);
        return command.build();
    }
}
