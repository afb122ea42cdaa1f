package dev.relation.tests.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.client.Command;
import dev.relation.client.Counts;
import dev.relation.client.Outcome;
import dev.relation.client.Page;
import dev.relation.client.Profile;
import dev.relation.client.RelationClient;
import dev.relation.client.RelationException;
import dev.relation.client.Relationship;
import dev.relation.client.UserList;
import dev.relation.client.Written;
import dev.relation.v1.RelationProto.Source;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;

/** Through the Java client. */
final class OverGrpc implements Protocol {
    private final RelationClient client;

    OverGrpc(String address) {
        client = RelationClient.connect(address, "");
    }

    @Override
    public Written apply(String bearer, Command command) {
        return ask(new Reader(bearer, null), view -> view.apply(command));
    }

    @Override
    public List<Object> batch(String bearer, List<Command> commands) {
        return ask(new Reader(bearer, null), view -> view.batch(commands)).stream()
                .<Object>map(outcome -> outcome instanceof Outcome.Refused(var reason) ? code(reason) : outcome)
                .toList();
    }

    @Override
    public void setPrivate(String bearer, long user, boolean isPrivate) {
        tell(bearer, view -> view.setPrivate(user, isPrivate));
    }

    @Override
    public void erase(String bearer, long user) {
        tell(bearer, view -> view.erase(user));
    }

    @Override
    public void sync(String bearer) {
        tell(bearer, view -> view.admin().sync());
    }

    @Override
    public Page page(Reader reader, Listing listing, long user, long other, int limit, String cursor) {
        return ask(reader, view -> list(view, listing, user, other).page(limit, cursor));
    }

    @Override
    public List<Relationship> relationships(Reader reader, long user, List<Long> others) {
        return ask(reader, view -> view.relationships(user, others));
    }

    @Override
    public List<Counts> counts(Reader reader, List<Long> users) {
        return ask(reader, view -> view.counts(users));
    }

    @Override
    public Profile profile(Reader reader, long user, long other) {
        return ask(reader, view -> view.profile(user, other));
    }

    @Override
    public void close() {
        client.close();
    }

    private static UserList list(RelationClient view, Listing listing, long user, long other) {
        return switch (listing) {
            case FOLLOWING -> view.following(user);
            case FOLLOWERS -> view.followers(user);
            case REQUESTS -> view.requests(user);
            case REQUESTED -> view.requested(user);
            case BLOCKING -> view.blocking(user);
            case MUTING -> view.muting(user);
            case MUTUALS -> view.mutuals(user);
            case COMMON_FOLLOWING -> view.commonFollowing(user, other);
            case KNOWN_FOLLOWERS -> view.knownFollowers(user, other);
        };
    }

    private void tell(String bearer, Consumer<RelationClient> call) {
        ask(new Reader(bearer, null), view -> {
            call.accept(view);
            return view;
        });
    }

    private <T> T ask(Reader reader, Function<RelationClient, T> call) {
        RelationClient view = client.withBearer(reader.bearer());
        if (reader.pin() != null) {
            Source store = Source.valueOf("SOURCE_" + reader.pin().toUpperCase(Locale.ROOT));
            view = view.pinnedTo(store)
                    .withOriginListener(origin -> assertThat(origin.source()).isEqualTo(store));
        }
        try {
            return call.apply(view);
        } catch (RelationException e) {
            throw new Refused(code(e));
        }
    }

    private static String code(RelationException refusal) {
        return refusal.refusal().name().toLowerCase(Locale.ROOT);
    }
}
