package dev.relation.bench.request;

import dev.relation.v1.RelationProto.RelationshipsRequest;
import dev.relation.v1.RelationsGrpc;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** How a user stands with each of some others. */
public record Check(Truth truth, int user, List<Integer> others) implements Request {
    @Override
    public Http http() {
        var path = new StringBuilder(512)
                .append("/v1/users/")
                .append(truth.graph().id(user))
                .append("/relationships?ids=");
        others.forEach(other -> path.append(truth.graph().id(other)).append(','));
        return Http.get(path.substring(0, path.length() - 1));
    }

    @Override
    public Rpc rpc() {
        var request = RelationshipsRequest.newBuilder().setUserId(truth.graph().id(user));
        others.forEach(other -> request.addOtherIds(truth.graph().id(other)));
        return new Rpc(RelationsGrpc.getGetRelationshipsMethod(), request.build());
    }

    @Override
    public boolean accepts(JsonNode answer) {
        JsonNode items = answer.path("items");
        return items.size() == others.size()
                && IntStream.range(0, others.size()).allMatch(i -> accepts(items.get(i), others.get(i)));
    }

    private boolean accepts(JsonNode item, int other) {
        return item.path("userId").asLong(-1) == truth.graph().id(other)
                && truth.allows(user, other, item.path("following").asBoolean(false))
                && truth.allows(other, user, item.path("followedBy").asBoolean(false));
    }
}
