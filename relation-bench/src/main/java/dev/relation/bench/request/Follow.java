package dev.relation.bench.request;

import dev.relation.bench.graph.Graph;
import dev.relation.v1.RelationProto.PairRequest;
import dev.relation.v1.RelationsGrpc;
import tools.jackson.databind.JsonNode;

/** A follow that is not there yet, so that each one is a real write. */
public record Follow(Graph graph, int user, int other) implements Request {
    @Override
    public Http http() {
        return new Http("PUT", "/v1/users/" + graph.id(user) + "/following/" + graph.id(other), "");
    }

    @Override
    public Rpc rpc() {
        return new Rpc(
                RelationsGrpc.getFollowMethod(),
                PairRequest.newBuilder()
                        .setUserId(graph.id(user))
                        .setOtherId(graph.id(other))
                        .build());
    }

    @Override
    public boolean accepts(JsonNode answer) {
        return answer.path("changed").asBoolean(false)
                && answer.at("/relationship/following").asBoolean(false)
                && answer.at("/relationship/userId").asLong(-1) == graph.id(other);
    }
}
