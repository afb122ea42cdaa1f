package dev.relation.bench.request;

import dev.relation.bench.graph.Direction;
import dev.relation.v1.RelationProto.ListKind;
import dev.relation.v1.RelationProto.ListRequest;
import dev.relation.v1.RelationsGrpc;
import tools.jackson.databind.JsonNode;

/** The first page of a user's following or followers. */
public record Page(Truth truth, int user, Direction direction) implements Request {
    @Override
    public Http http() {
        return Http.get("/v1/users/" + truth.graph().id(user) + "/" + direction.label());
    }

    @Override
    public Rpc rpc() {
        return new Rpc(
                RelationsGrpc.getListMethod(),
                ListRequest.newBuilder()
                        .setUserId(truth.graph().id(user))
                        .setKind(
                                direction == Direction.FOLLOWING
                                        ? ListKind.LIST_KIND_FOLLOWING
                                        : ListKind.LIST_KIND_FOLLOWERS)
                        .build());
    }

    @Override
    public boolean accepts(JsonNode answer) {
        return Pages.accepts(
                answer,
                truth.graph(),
                truth.newest(user, direction),
                other -> direction == Direction.FOLLOWING ? truth.wasAdded(user, other) : truth.wasAdded(other, user));
    }
}
