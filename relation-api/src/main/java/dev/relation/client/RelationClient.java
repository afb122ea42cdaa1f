package dev.relation.client;

import com.google.common.primitives.Longs;
import dev.relation.v1.RelationProto;
import dev.relation.v1.RelationProto.BatchRequest;
import dev.relation.v1.RelationProto.BatchResponse;
import dev.relation.v1.RelationProto.Receipt;
import dev.relation.v1.RelationProto.Source;
import dev.relation.v1.RelationProto.UpdateSettingsRequest;
import dev.relation.v1.RelationProto.UserRequest;
import dev.relation.v1.RelationsGrpc;
import io.grpc.ChannelCredentials;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A connection to Relation. Make one and share it among all threads.
 *
 * <p>A read about a user reflects every write about that user that this client has finished. Reads are retried; a write
 * is sent once. Every failure is a {@link RelationException}.
 *
 * <p>The methods that return a {@code RelationClient} give cheap views. These share the connection and what it knows of
 * earlier writes, and closing any of them closes all.
 */
public final class RelationClient extends RelationReader implements AutoCloseable {
    public static final Duration DEFAULT_DEADLINE = Duration.ofSeconds(10);

    private RelationClient(Line line) {
        super(line);
    }

    /** Connects to {@code host:port} over TLS, or in plain text if the host is localhost or a loopback address. */
    public static RelationClient connect(String address, String bearerToken) {
        return connect(address, () -> bearerToken);
    }

    /** Likewise, for tokens that expire. The supplier is asked before each call, so it should cache. */
    public static RelationClient connect(String address, Supplier<String> bearerToken) {
        return connect(address, bearerToken, Channels.defaultCredentials(address));
    }

    /** For a private certificate authority, mutual TLS, or plain text within a trusted network. */
    public static RelationClient connect(String address, Supplier<String> bearerToken, ChannelCredentials transport) {
        return new RelationClient(new Line(
                Channels.open(address, transport),
                new TokenMemory(),
                bearerToken,
                DEFAULT_DEADLINE,
                Set.of(),
                Source.SOURCE_UNSPECIFIED,
                origin -> {}));
    }

    /** Follows the other, or asks to if they are private. */
    public Written follow(long user, long other) {
        return apply(Action.FOLLOW.of(user, other));
    }

    /** Unfollows the other, or cancels the request. */
    public Written unfollow(long user, long other) {
        return apply(Action.UNFOLLOW.of(user, other));
    }

    /** Accepts the other's request. */
    public Written accept(long user, long other) {
        return apply(Action.ACCEPT.of(user, other));
    }

    /** Rejects the other's request, or ends their follow. */
    public Written removeFollower(long user, long other) {
        return apply(Action.REMOVE_FOLLOWER.of(user, other));
    }

    /** Blocks the other, which ends follows and requests both ways. */
    public Written block(long user, long other) {
        return apply(Action.BLOCK.of(user, other));
    }

    /** Lifts the block, and restores nothing. */
    public Written unblock(long user, long other) {
        return apply(Action.UNBLOCK.of(user, other));
    }

    public Written mute(long user, long other) {
        return apply(Action.MUTE.of(user, other));
    }

    public Written unmute(long user, long other) {
        return apply(Action.UNMUTE.of(user, other));
    }

    public Written apply(Command command) {
        return Written.of(line.write(
                List.of(command.user(), command.other()),
                command.action().method(),
                tokens -> command.alone().addAllTokens(tokens).build(),
                RelationProto.Written::getToken));
    }

    /** Up to 1,000 commands, with an outcome for each. Those between the same two users apply in order. */
    public List<Outcome> batch(List<Command> commands) {
        var request = BatchRequest.newBuilder()
                .addAllCommands(commands.stream().map(Command::inBatch).toList());
        Set<Long> users = commands.stream()
                .flatMap(command -> Stream.of(command.user(), command.other()))
                .collect(Collectors.toSet());
        BatchResponse answer = line.write(
                users,
                RelationsGrpc.getBatchMethod(),
                tokens -> request.addAllTokens(tokens).build(),
                BatchResponse::getToken);
        return answer.getResultsList().stream()
                .<Outcome>map(result -> result.hasWritten()
                        ? Written.of(result.getWritten())
                        : new Outcome.Refused(RelationException.of(result.getRefusal())))
                .toList();
    }

    /** Going public accepts the pending requests, shortly after this returns. */
    public void setPrivate(long user, boolean isPrivate) {
        var request = UpdateSettingsRequest.newBuilder().setUserId(user).setPrivate(isPrivate);
        line.write(
                List.of(user),
                RelationsGrpc.getUpdateSettingsMethod(),
                tokens -> request.addAllTokens(tokens).build(),
                Receipt::getToken);
    }

    /** Begins to remove every relation of the user, for good. The job finishes by itself. */
    public void erase(long user) {
        line.write(
                List.of(user),
                RelationsGrpc.getEraseMethod(),
                tokens -> UserRequest.newBuilder()
                        .setUserId(user)
                        .addAllTokens(tokens)
                        .build(),
                Receipt::getToken);
    }

    public NamesClient names() {
        return new NamesClient(line);
    }

    public AdminClient admin() {
        return new AdminClient(line);
    }

    /**
     * One token for this client's recent writes about these users, or an empty text if there are none. Another process
     * gives it to {@link #after}, or sends it as {@code Relation-Token} over HTTP.
     */
    public String token(long... users) {
        return line.oneToken(Longs.asList(users));
    }

    /** A view whose reads also reflect the writes that a token from elsewhere stands for. */
    public RelationClient after(String token) {
        return token.isEmpty() ? this : new RelationClient(line.withToken(token));
    }

    /** A view that calls with another bearer token, such as an end user's. */
    public RelationClient withBearer(String bearerToken) {
        return new RelationClient(line.withBearer(() -> bearerToken));
    }

    /** A view with another limit on each call, retries included, and on each chunk of a stream. */
    public RelationClient withDeadline(Duration deadline) {
        return new RelationClient(line.withDeadline(deadline));
    }

    /** A view that tells, on the calling thread, where each answer came from and whether it is stale. */
    public RelationClient withOriginListener(Consumer<Origin> listener) {
        return new RelationClient(line.withListener(listener));
    }

    /** A view that reads from one store. It needs the admin scope. */
    public RelationClient pinnedTo(Source store) {
        return new RelationClient(line.withPin(store));
    }

    /** Gives calls under way until the deadline to finish, and ends the rest. */
    @Override
    public void close() {
        try {
            line.channel().shutdown().awaitTermination(line.deadline().toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            line.channel().shutdownNow();
        }
    }
}
