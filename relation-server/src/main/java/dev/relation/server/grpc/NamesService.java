package dev.relation.server.grpc;

import static dev.relation.server.grpc.Requests.call;
import static dev.relation.server.grpc.Requests.page;
import static dev.relation.server.grpc.Requests.user;
import static java.util.stream.Collectors.toMap;

import dev.relation.core.edge.Side;
import dev.relation.core.read.Answer;
import dev.relation.core.service.Names;
import dev.relation.core.store.search.Hits;
import dev.relation.core.store.search.People;
import dev.relation.v1.NamesGrpc;
import dev.relation.v1.NamesProto;
import dev.relation.v1.RelationProto;
import io.grpc.stub.StreamObserver;
import org.springframework.stereotype.Component;

/** {@code relation.v1.Names}. */
@Component
final class NamesService extends NamesGrpc.NamesImplBase {
    private final Names names;
    private final UnaryCalls calls;

    NamesService(Names names, UnaryCalls calls) {
        this.names = names;
        this.calls = calls;
    }

    @Override
    public void setName(NamesProto.SetNameRequest request, StreamObserver<RelationProto.Receipt> client) {
        calls.answer(
                client,
                () -> Replies.receipt(
                        names.save(call(request.getTokensList()), id(request.getName()), text(request.getName()))));
    }

    @Override
    public void setNames(NamesProto.SetNamesRequest request, StreamObserver<NamesProto.SetNamesResponse> client) {
        calls.answer(client, () -> {
            People.Saved saved = names.saveAll(
                    call(request.getTokensList()),
                    request.getNamesList().stream()
                            .collect(toMap(NamesService::id, NamesService::text, (_, last) -> last)));
            return NamesProto.SetNamesResponse.newBuilder()
                    .addAllErasedIds(saved.erased())
                    .setToken(saved.token().encode())
                    .build();
        });
    }

    @Override
    public void getName(RelationProto.UserRequest request, StreamObserver<NamesProto.Name> client) {
        calls.answer(
                client,
                () -> NamesProto.Name.newBuilder()
                        .setName(names.nameOf(
                                call(request.getTokensList()), user(request.hasUserId(), request.getUserId())))
                        .setUserId(request.getUserId())
                        .build());
    }

    @Override
    public void searchFollowers(NamesProto.SearchRequest request, StreamObserver<NamesProto.Hits> client) {
        search(Side.IN, request, client);
    }

    @Override
    public void searchFollowing(NamesProto.SearchRequest request, StreamObserver<NamesProto.Hits> client) {
        search(Side.OUT, request, client);
    }

    private void search(Side side, NamesProto.SearchRequest request, StreamObserver<NamesProto.Hits> client) {
        calls.answer(
                client,
                () -> hits(names.search(
                        call(request.getTokensList()),
                        user(request.hasUserId(), request.getUserId()),
                        side,
                        request.getQ(),
                        page(request.getCursor(), request.hasLimit(), request.getLimit()))));
    }

    private static NamesProto.Hits hits(Answer<Hits> answer) {
        Hits hits = answer.value();
        var reply = NamesProto.Hits.newBuilder().setOrigin(Replies.origin(answer));
        hits.nextCursor().ifPresent(reply::setNextCursor);
        hits.items()
                .forEach(hit -> reply.addItems(NamesProto.Hit.newBuilder()
                        .setUserId(hit.userId())
                        .setName(hit.name())
                        .setRelationId(hits.relationId(hit).toString())
                        .setSince(Replies.time(hit.since()))));
        return reply.build();
    }

    private static long id(NamesProto.Name name) {
        return user(name.hasUserId(), name.getUserId());
    }

    private static String text(NamesProto.Name name) {
        Requests.require("name", name.hasName());
        return name.getName();
    }
}
