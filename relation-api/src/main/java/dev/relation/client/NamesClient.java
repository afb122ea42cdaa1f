package dev.relation.client;

import dev.relation.v1.NamesGrpc;
import dev.relation.v1.NamesProto;
import dev.relation.v1.NamesProto.SearchRequest;
import dev.relation.v1.RelationProto.Receipt;
import dev.relation.v1.RelationProto.UserRequest;
import io.grpc.MethodDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names, and searches by name. A search reflects this client's writes about the user whose list it is. */
public final class NamesClient {
    private final Line line;

    NamesClient(Line line) {
        this.line = line;
    }

    /** Up to 200 characters. An empty name removes the one that is there. */
    public void set(long user, String name) {
        var request = NamesProto.SetNameRequest.newBuilder().setName(name(user, name));
        line.write(
                List.of(user),
                NamesGrpc.getSetNameMethod(),
                tokens -> request.addAllTokens(tokens).build(),
                Receipt::getToken);
    }

    /** Names up to 1,000 users, and returns those whom it passed over because they are erased. */
    public Set<Long> setAll(Map<Long, String> names) {
        var request = NamesProto.SetNamesRequest.newBuilder();
        names.forEach((user, name) -> request.addNames(name(user, name)));
        return Set.copyOf(line.write(
                        names.keySet(),
                        NamesGrpc.getSetNamesMethod(),
                        tokens -> request.addAllTokens(tokens).build(),
                        NamesProto.SetNamesResponse::getToken)
                .getErasedIdsList());
    }

    /** Empty if the user has none. */
    public String get(long user) {
        return line.call(
                        NamesGrpc.getGetNameMethod(),
                        UserRequest.newBuilder().setUserId(user).build())
                .getName();
    }

    /** The page at a {@link Hits#nextCursor()}, or the first if there is none. */
    public Hits searchFollowers(long user, String text, int limit, @Nullable String cursor) {
        return search(NamesGrpc.getSearchFollowersMethod(), user, text, limit, cursor);
    }

    public Hits searchFollowing(long user, String text, int limit, @Nullable String cursor) {
        return search(NamesGrpc.getSearchFollowingMethod(), user, text, limit, cursor);
    }

    private Hits search(
            MethodDescriptor<SearchRequest, NamesProto.Hits> method,
            long user,
            String text,
            int limit,
            @Nullable String cursor) {
        NamesProto.Hits hits = line.call(
                method,
                SearchRequest.newBuilder()
                        .setUserId(user)
                        .setQ(text)
                        .setLimit(limit)
                        .setCursor(cursor == null ? "" : cursor)
                        .addAllTokens(line.tokens(List.of(user)))
                        .build());
        line.report(hits.getOrigin());
        return Hits.of(hits);
    }

    private static NamesProto.Name name(long user, String name) {
        return NamesProto.Name.newBuilder().setUserId(user).setName(name).build();
    }
}
