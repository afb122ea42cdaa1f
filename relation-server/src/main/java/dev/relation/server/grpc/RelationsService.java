package dev.relation.server.grpc;

import static dev.relation.server.grpc.Requests.call;
import static dev.relation.server.grpc.Requests.other;
import static dev.relation.server.grpc.Requests.page;
import static dev.relation.server.grpc.Requests.user;

import com.google.common.collect.Lists;
import dev.relation.core.paging.Entry;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Partition;
import dev.relation.core.service.Call;
import dev.relation.core.service.Exports;
import dev.relation.core.service.Reads;
import dev.relation.core.service.Suggestions;
import dev.relation.core.service.Writes;
import dev.relation.core.write.Action;
import dev.relation.v1.RelationProto.BatchRequest;
import dev.relation.v1.RelationProto.BatchResponse;
import dev.relation.v1.RelationProto.CountsRequest;
import dev.relation.v1.RelationProto.CountsResponse;
import dev.relation.v1.RelationProto.ExportChunk;
import dev.relation.v1.RelationProto.FollowerChunk;
import dev.relation.v1.RelationProto.IntersectionRequest;
import dev.relation.v1.RelationProto.ListRequest;
import dev.relation.v1.RelationProto.MergeTokensRequest;
import dev.relation.v1.RelationProto.MutualsRequest;
import dev.relation.v1.RelationProto.Page;
import dev.relation.v1.RelationProto.PairRequest;
import dev.relation.v1.RelationProto.Profile;
import dev.relation.v1.RelationProto.ProfileRequest;
import dev.relation.v1.RelationProto.Receipt;
import dev.relation.v1.RelationProto.RelationshipsRequest;
import dev.relation.v1.RelationProto.RelationshipsResponse;
import dev.relation.v1.RelationProto.Settings;
import dev.relation.v1.RelationProto.StatsRequest;
import dev.relation.v1.RelationProto.StatsResponse;
import dev.relation.v1.RelationProto.StreamFollowersRequest;
import dev.relation.v1.RelationProto.SuggestionsRequest;
import dev.relation.v1.RelationProto.SuggestionsResponse;
import dev.relation.v1.RelationProto.UpdateSettingsRequest;
import dev.relation.v1.RelationProto.UserRequest;
import dev.relation.v1.RelationProto.Written;
import dev.relation.v1.RelationsGrpc;
import io.grpc.stub.StreamObserver;
import org.springframework.stereotype.Component;

/** {@code relation.v1.Relations}. */
@Component
final class RelationsService extends RelationsGrpc.RelationsImplBase {
    private final Reads reads;
    private final Writes writes;
    private final Exports exports;
    private final Suggestions suggestions;
    private final UnaryCalls calls;
    private final StreamingCalls streams;

    RelationsService(
            Reads reads,
            Writes writes,
            Exports exports,
            Suggestions suggestions,
            UnaryCalls calls,
            StreamingCalls streams) {
        this.reads = reads;
        this.writes = writes;
        this.exports = exports;
        this.suggestions = suggestions;
        this.calls = calls;
        this.streams = streams;
    }

    @Override
    public void follow(PairRequest request, StreamObserver<Written> client) {
        write(Action.FOLLOW, request, client);
    }

    @Override
    public void unfollow(PairRequest request, StreamObserver<Written> client) {
        write(Action.UNFOLLOW, request, client);
    }

    @Override
    public void accept(PairRequest request, StreamObserver<Written> client) {
        write(Action.ACCEPT, request, client);
    }

    @Override
    public void removeFollower(PairRequest request, StreamObserver<Written> client) {
        write(Action.REMOVE_FOLLOWER, request, client);
    }

    @Override
    public void block(PairRequest request, StreamObserver<Written> client) {
        write(Action.BLOCK, request, client);
    }

    @Override
    public void unblock(PairRequest request, StreamObserver<Written> client) {
        write(Action.UNBLOCK, request, client);
    }

    @Override
    public void mute(PairRequest request, StreamObserver<Written> client) {
        write(Action.MUTE, request, client);
    }

    @Override
    public void unmute(PairRequest request, StreamObserver<Written> client) {
        write(Action.UNMUTE, request, client);
    }

    @Override
    public void batch(BatchRequest request, StreamObserver<BatchResponse> client) {
        calls.answer(
                client,
                () -> Replies.batch(writes.batch(
                        call(request.getTokensList()),
                        Lists.transform(request.getCommandsList(), command -> () -> Requests.command(command)))));
    }

    @Override
    public void updateSettings(UpdateSettingsRequest request, StreamObserver<Receipt> client) {
        calls.answer(client, () -> {
            Requests.require("private", request.hasPrivate());
            return Replies.receipt(writes.setPrivate(
                    call(request.getTokensList()),
                    user(request.hasUserId(), request.getUserId()),
                    request.getPrivate()));
        });
    }

    @Override
    public void erase(UserRequest request, StreamObserver<Receipt> client) {
        calls.answer(
                client,
                () -> Replies.receipt(
                        writes.erase(call(request.getTokensList()), user(request.hasUserId(), request.getUserId()))));
    }

    @Override
    public void list(ListRequest request, StreamObserver<Page> client) {
        calls.answer(
                client,
                () -> Replies.page(reads.list(
                        call(request.getTokensList(), request.getPin()),
                        user(request.hasUserId(), request.getUserId()),
                        Requests.constant("kind", request.getKind(), "LIST_KIND_", ListKind.values()),
                        page(request.getCursor(), request.hasLimit(), request.getLimit()))));
    }

    @Override
    public void listMutuals(MutualsRequest request, StreamObserver<Page> client) {
        calls.answer(
                client,
                () -> Replies.page(reads.mutuals(
                        call(request.getTokensList(), request.getPin()),
                        user(request.hasUserId(), request.getUserId()),
                        page(request.getCursor(), request.hasLimit(), request.getLimit()))));
    }

    @Override
    public void listCommonFollowing(IntersectionRequest request, StreamObserver<Page> client) {
        calls.answer(
                client,
                () -> Replies.page(reads.commonFollowing(
                        call(request.getTokensList(), request.getPin()),
                        user(request.hasUserId(), request.getUserId()),
                        other(request.hasOtherId(), request.getOtherId()),
                        page(request.getCursor(), request.hasLimit(), request.getLimit()))));
    }

    @Override
    public void listKnownFollowers(IntersectionRequest request, StreamObserver<Page> client) {
        calls.answer(
                client,
                () -> Replies.page(reads.knownFollowers(
                        call(request.getTokensList(), request.getPin()),
                        user(request.hasUserId(), request.getUserId()),
                        other(request.hasOtherId(), request.getOtherId()),
                        page(request.getCursor(), request.hasLimit(), request.getLimit()))));
    }

    @Override
    public void getRelationships(RelationshipsRequest request, StreamObserver<RelationshipsResponse> client) {
        calls.answer(
                client,
                () -> Replies.relationships(reads.relationships(
                        call(request.getTokensList(), request.getPin()),
                        user(request.hasUserId(), request.getUserId()),
                        Requests.ids("other_ids", request.getOtherIdsList()))));
    }

    @Override
    public void getCounts(CountsRequest request, StreamObserver<CountsResponse> client) {
        calls.answer(
                client,
                () -> Replies.counts(reads.counts(
                        call(request.getTokensList(), request.getPin()),
                        Requests.ids("user_ids", request.getUserIdsList()))));
    }

    @Override
    public void getProfile(ProfileRequest request, StreamObserver<Profile> client) {
        calls.answer(
                client,
                () -> Replies.profile(reads.profile(
                        call(request.getTokensList(), request.getPin()),
                        user(request.hasUserId(), request.getUserId()),
                        other(request.hasOtherId(), request.getOtherId()))));
    }

    @Override
    public void getSuggestions(SuggestionsRequest request, StreamObserver<SuggestionsResponse> client) {
        calls.answer(
                client,
                () -> Replies.suggestions(suggestions.of(
                        call(request.getTokensList(), request.getPin()),
                        user(request.hasUserId(), request.getUserId()),
                        request.hasLimit() ? request.getLimit() : null)));
    }

    @Override
    public void getSettings(UserRequest request, StreamObserver<Settings> client) {
        calls.answer(
                client,
                () -> Settings.newBuilder()
                        .setPrivate(reads.isPrivate(
                                call(request.getTokensList()), user(request.hasUserId(), request.getUserId())))
                        .build());
    }

    @Override
    public void getStats(StatsRequest request, StreamObserver<StatsResponse> client) {
        calls.answer(client, () -> Replies.stats(reads.stats(call(request.getTokensList()))));
    }

    @Override
    public void mergeTokens(MergeTokensRequest request, StreamObserver<Receipt> client) {
        calls.answer(client, () -> Replies.receipt(call(request.getTokensList()).token()));
    }

    @Override
    public void streamFollowers(StreamFollowersRequest request, StreamObserver<FollowerChunk> client) {
        streams.send(client, () -> {
            Call call = call(request.getTokensList());
            long user = user(request.hasUserId(), request.getUserId());
            var partition =
                    new Partition(request.getPartition(), request.hasPartitions() ? request.getPartitions() : 1);
            return Chunking.followers(
                    Entry.ofCursor(request.getCursor()), after -> exports.followers(call, user, after, partition));
        });
    }

    @Override
    public void export(UserRequest request, StreamObserver<ExportChunk> client) {
        streams.send(
                client,
                () -> Chunking.export(
                        exports.lists(call(request.getTokensList()), user(request.hasUserId(), request.getUserId()))));
    }

    private void write(Action action, PairRequest request, StreamObserver<Written> client) {
        calls.answer(
                client,
                () -> Replies.written(writes.apply(call(request.getTokensList()), Requests.command(action, request))));
    }
}
