package dev.relation.client;

import dev.relation.v1.RelationProto;
import dev.relation.v1.RelationProto.CountsRequest;
import dev.relation.v1.RelationProto.ExportChunk;
import dev.relation.v1.RelationProto.IntersectionRequest;
import dev.relation.v1.RelationProto.ListKind;
import dev.relation.v1.RelationProto.ListRequest;
import dev.relation.v1.RelationProto.MutualsRequest;
import dev.relation.v1.RelationProto.ProfileRequest;
import dev.relation.v1.RelationProto.RelationshipsRequest;
import dev.relation.v1.RelationProto.StatsRequest;
import dev.relation.v1.RelationProto.StreamFollowersRequest;
import dev.relation.v1.RelationProto.SuggestionsRequest;
import dev.relation.v1.RelationProto.UserRequest;
import dev.relation.v1.RelationsGrpc;
import io.grpc.MethodDescriptor;
import java.util.List;
import java.util.function.BiConsumer;

/** The half of {@link RelationClient} that reads. Hand it to code that should change nothing. */
public abstract sealed class RelationReader permits RelationClient {
    final Line line;

    RelationReader(Line line) {
        this.line = line;
    }

    public UserList following(long user) {
        return list(user, ListKind.LIST_KIND_FOLLOWING);
    }

    /** For showing. To reach every follower of a large account, use {@link #allFollowers}. */
    public UserList followers(long user) {
        return list(user, ListKind.LIST_KIND_FOLLOWERS);
    }

    /** Those who have asked to follow the user. */
    public UserList requests(long user) {
        return list(user, ListKind.LIST_KIND_REQUESTS);
    }

    /** Those whom the user has asked to follow. */
    public UserList requested(long user) {
        return list(user, ListKind.LIST_KIND_REQUESTED);
    }

    public UserList blocking(long user) {
        return list(user, ListKind.LIST_KIND_BLOCKING);
    }

    public UserList muting(long user) {
        return list(user, ListKind.LIST_KIND_MUTING);
    }

    /** Those whom the user follows who follow back. */
    public UserList mutuals(long user) {
        return new UserList((limit, cursor) -> page(
                RelationsGrpc.getListMutualsMethod(),
                MutualsRequest.newBuilder()
                        .setUserId(user)
                        .setLimit(limit)
                        .setCursor(cursor)
                        .addAllTokens(line.tokens(List.of(user)))
                        .setPin(line.pin())
                        .build()));
    }

    /** Those whom the user follows whom the other follows too. */
    public UserList commonFollowing(long user, long other) {
        return intersection(RelationsGrpc.getListCommonFollowingMethod(), user, other);
    }

    /** Those whom the user follows who follow the other. */
    public UserList knownFollowers(long user, long other) {
        return intersection(RelationsGrpc.getListKnownFollowersMethod(), user, other);
    }

    /** Every follower, as one stream that resumes by itself. */
    public FollowerFeed allFollowers(long user) {
        return new FollowerFeed(
                line, StreamFollowersRequest.newBuilder().setUserId(user).build());
    }

    public Relationship relationship(long user, long other) {
        return relationships(user, List.of(other)).get(0);
    }

    /** With up to 500 others, in the order asked. */
    public List<Relationship> relationships(long user, List<Long> others) {
        var answer = line.call(
                RelationsGrpc.getGetRelationshipsMethod(),
                RelationshipsRequest.newBuilder()
                        .setUserId(user)
                        .addAllOtherIds(others)
                        .addAllTokens(line.tokens(List.of(user)))
                        .setPin(line.pin())
                        .build());
        line.report(answer.getOrigin());
        return answer.getItemsList().stream().map(Relationship::of).toList();
    }

    public Counts counts(long user) {
        return counts(List.of(user)).get(0);
    }

    /** Of up to 500 users, in the order asked. */
    public List<Counts> counts(List<Long> users) {
        var answer = line.call(
                RelationsGrpc.getGetCountsMethod(),
                CountsRequest.newBuilder()
                        .addAllUserIds(users)
                        .addAllTokens(line.tokens(users))
                        .setPin(line.pin())
                        .build());
        line.report(answer.getOrigin());
        return answer.getItemsList().stream().map(Counts::of).toList();
    }

    /** {@code other} as {@code user} sees them, in one call. */
    public Profile profile(long user, long other) {
        var answer = line.call(
                RelationsGrpc.getGetProfileMethod(),
                ProfileRequest.newBuilder()
                        .setUserId(user)
                        .setOtherId(other)
                        .addAllTokens(line.tokens(List.of(user, other)))
                        .setPin(line.pin())
                        .build());
        line.report(answer.getOrigin());
        return Profile.of(answer);
    }

    /** Whom the user might follow. The limit is from 1 to 100. */
    public Suggestions suggestions(long user, int limit) {
        var answer = line.call(
                RelationsGrpc.getGetSuggestionsMethod(),
                SuggestionsRequest.newBuilder()
                        .setUserId(user)
                        .setLimit(limit)
                        .addAllTokens(line.tokens(List.of(user)))
                        .setPin(line.pin())
                        .build());
        line.report(answer.getOrigin());
        return Suggestions.of(answer);
    }

    public boolean isPrivate(long user) {
        return line.call(
                        RelationsGrpc.getGetSettingsMethod(),
                        UserRequest.newBuilder().setUserId(user).build())
                .getPrivate();
    }

    /** The size of the graph. It names no user, so it waits for no write but those given to {@code after}. */
    public Stats stats() {
        var answer = line.call(
                RelationsGrpc.getGetStatsMethod(),
                StatsRequest.newBuilder().addAllTokens(line.tokens(List.of())).build());
        line.report(answer.getOrigin());
        return new Stats(answer.getStats().getUsers(), answer.getStats().getFollows());
    }

    /** Hands over every entry of each of the user's lists, list by list. If it throws, start again. */
    public void export(long user, BiConsumer<ListKind, Entry> sink) {
        var request = UserRequest.newBuilder().setUserId(user).addAllTokens(line.tokens(List.of(user)));
        try (var chunks = new Incoming<>(line, RelationsGrpc.getExportMethod(), request.build())) {
            for (ExportChunk chunk = chunks.next(); chunk != null; chunk = chunks.next()) {
                for (Entry entry : Entry.of(chunk.getItemsList())) {
                    sink.accept(chunk.getKind(), entry);
                }
            }
        }
    }

    private UserList list(long user, ListKind kind) {
        return new UserList((limit, cursor) -> page(
                RelationsGrpc.getListMethod(),
                ListRequest.newBuilder()
                        .setUserId(user)
                        .setKind(kind)
                        .setLimit(limit)
                        .setCursor(cursor)
                        .addAllTokens(line.tokens(List.of(user)))
                        .setPin(line.pin())
                        .build()));
    }

    private UserList intersection(
            MethodDescriptor<IntersectionRequest, RelationProto.Page> method, long user, long other) {
        return new UserList((limit, cursor) -> page(
                method,
                IntersectionRequest.newBuilder()
                        .setUserId(user)
                        .setOtherId(other)
                        .setLimit(limit)
                        .setCursor(cursor)
                        .addAllTokens(line.tokens(List.of(user, other)))
                        .setPin(line.pin())
                        .build()));
    }

    private <Q> Page page(MethodDescriptor<Q, RelationProto.Page> method, Q request) {
        RelationProto.Page page = line.call(method, request);
        line.report(page.getOrigin());
        return Page.of(page);
    }
}
