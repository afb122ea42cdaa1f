package dev.relation.bench.request;

import dev.relation.bench.graph.Direction;
import dev.relation.v1.RelationProto.CountsRequest;
import dev.relation.v1.RelationsGrpc;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/** A user's two counts. */
public record Count(Truth truth, int user) implements Request {
    @Override
    public Http http() {
        return Http.get("/v1/users/" + truth.graph().id(user) + "/counts");
    }

    @Override
    public Rpc rpc() {
        return new Rpc(
                RelationsGrpc.getGetCountsMethod(),
                CountsRequest.newBuilder().addUserIds(truth.graph().id(user)).build());
    }

    @Override
    public boolean accepts(JsonNode answer) {
        JsonNode counts = answer.has("items") ? answer.at("/items/0") : answer;
        return counts.path("userId").asLong(-1) == truth.graph().id(user)
                && Arrays.stream(Direction.values()).allMatch(direction -> {
                    long count = counts.path(direction.label()).asLong(0);
                    return count >= truth.lists().size(user, direction) && count <= truth.mostCount(user, direction);
                });
    }
}
