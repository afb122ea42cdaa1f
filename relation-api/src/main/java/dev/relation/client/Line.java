package dev.relation.client;

import com.google.common.collect.Lists;
import dev.relation.v1.RelationProto;
import dev.relation.v1.RelationProto.MergeTokensRequest;
import dev.relation.v1.RelationProto.Source;
import dev.relation.v1.RelationsGrpc;
import io.grpc.CallOptions;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A connection, and all that each call on it carries besides its arguments.
 *
 * @param foreignTokens those of writes made elsewhere
 */
record Line(
        ManagedChannel channel,
        TokenMemory memory,
        Supplier<String> bearer,
        Duration deadline,
        Set<String> foreignTokens,
        Source pin,
        Consumer<Origin> listener) {
    private static final int MAX_TOKENS_PER_CALL = 1000;
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    Line {
        if (deadline.isNegative() || deadline.isZero()) {
            throw new IllegalArgumentException("The deadline must be above 0");
        }
    }

    Line withBearer(Supplier<String> other) {
        return new Line(channel, memory, other, deadline, foreignTokens, pin, listener);
    }

    Line withDeadline(Duration other) {
        return new Line(channel, memory, bearer, other, foreignTokens, pin, listener);
    }

    Line withToken(String token) {
        Set<String> more = new HashSet<>(foreignTokens);
        more.add(token);
        return new Line(channel, memory, bearer, deadline, Set.copyOf(more), pin, listener);
    }

    Line withPin(Source other) {
        return new Line(channel, memory, bearer, deadline, foreignTokens, other, listener);
    }

    Line withListener(Consumer<Origin> other) {
        return new Line(channel, memory, bearer, deadline, foreignTokens, pin, other);
    }

    /** A call that is never repeated waits for a connection instead, so a restart of the server does not fail it. */
    <Q, A> A call(MethodDescriptor<Q, A> method, Q request) {
        CallOptions options = CallOptions.DEFAULT.withDeadlineAfter(deadline);
        try {
            return ClientCalls.blockingUnaryCall(
                    authorized(), method, method.isIdempotent() ? options : options.withWaitForReady(), request);
        } catch (StatusRuntimeException e) {
            throw RelationException.of(e);
        }
    }

    <Q, A> BlockingClientCall<Q, A> open(MethodDescriptor<Q, A> method, Q request) {
        return ClientCalls.blockingV2ServerStreamingCall(authorized(), method, CallOptions.DEFAULT, request);
    }

    /** Sends a write with the tokens of its users, and remembers the one that comes back. */
    <Q, A> A write(
            Collection<Long> users,
            MethodDescriptor<Q, A> method,
            Function<List<String>, Q> request,
            Function<A, String> tokenOf) {
        Set<String> carried = known(users);
        A answer = call(method, request.apply(atMost(MAX_TOKENS_PER_CALL, carried)));
        memory.replace(users, carried, tokenOf.apply(answer));
        return answer;
    }

    /** What a read about these users carries. */
    List<String> tokens(Collection<Long> users) {
        return atMost(MAX_TOKENS_PER_CALL, known(users));
    }

    String oneToken(Collection<Long> users) {
        List<String> one = atMost(1, known(users));
        return one.isEmpty() ? "" : one.get(0);
    }

    void report(RelationProto.Origin origin) {
        listener.accept(Origin.of(origin));
    }

    private Set<String> known(Collection<Long> users) {
        Set<String> tokens = memory.of(users);
        tokens.addAll(foreignTokens);
        return tokens;
    }

    private List<String> atMost(int count, Set<String> tokens) {
        List<String> left = List.copyOf(tokens);
        while (left.size() > count) {
            left = Lists.partition(left, MAX_TOKENS_PER_CALL).stream()
                    .map(some ->
                            MergeTokensRequest.newBuilder().addAllTokens(some).build())
                    .map(request ->
                            call(RelationsGrpc.getMergeTokensMethod(), request).getToken())
                    .toList();
        }
        return left;
    }

    private Channel authorized() {
        Metadata headers = new Metadata();
        headers.put(AUTHORIZATION, "Bearer " + bearer.get());
        return ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
    }
}
