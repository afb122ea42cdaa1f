package dev.relation.bench.request;

import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists.Entry;
import dev.relation.v1.RelationProto.IntersectionRequest;
import dev.relation.v1.RelationsGrpc;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The first page of those whom a user follows who follow the other. */
public record KnownFollowers(Truth truth, int user, int other) implements Request {
    @Override
    public Http http() {
        return Http.get("/v1/users/" + truth.graph().id(user) + "/known-followers/"
                + truth.graph().id(other));
    }

    @Override
    public Rpc rpc() {
        return new Rpc(
                RelationsGrpc.getListKnownFollowersMethod(),
                IntersectionRequest.newBuilder()
                        .setUserId(truth.graph().id(user))
                        .setOtherId(truth.graph().id(other))
                        .build());
    }

    @Override
    public boolean accepts(JsonNode answer) {
        Graph graph = truth.graph();
        List<Entry> generated = truth.lists()
                .entries(user, Direction.FOLLOWING)
                .filter(entry -> graph.follows(graph.user(entry.id()), other))
                .sorted()
                .toList();
        long most = graph.following(user)
                        .filter(known -> truth.mayFollow(known, other))
                        .count()
                + truth.addedCount(user, Direction.FOLLOWING);
        long total = answer.path("total").asLong(-1);
        return total >= generated.size()
                && total <= most
                && answer.path("items").size() == Math.min(total, Pages.SIZE)
                && Pages.accepts(answer, graph, generated, this::mayHaveBeenAdded);
    }

    private boolean mayHaveBeenAdded(int known) {
        return truth.mayFollow(user, known)
                && truth.mayFollow(known, other)
                && (truth.wasAdded(user, known) || truth.wasAdded(known, other));
    }
}
