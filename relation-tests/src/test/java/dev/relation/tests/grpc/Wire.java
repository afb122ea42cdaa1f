package dev.relation.tests.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.ErrorInfo;
import dev.relation.client.Refusal;
import dev.relation.client.RelationException;
import dev.relation.v1.RelationsGrpc;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.netty.NettyChannelBuilder;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.MetadataUtils;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A bare channel, as a client in another language has it. Its small window soon makes a stream wait. */
final class Wire implements AutoCloseable {
    final ManagedChannel channel;

    Wire(String address) {
        channel = NettyChannelBuilder.forTarget(address, InsecureChannelCredentials.create())
                .flowControlWindow(64 * 1024)
                .build();
    }

    Channel as(String bearer) {
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + bearer);
        return ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    RelationsGrpc.RelationsBlockingStub relations(String bearer) {
        return RelationsGrpc.newBlockingStub(as(bearer)).withDeadlineAfter(Duration.ofMinutes(1));
    }

    static com.google.rpc.Status assertRefused(Status.Code status, String code, ThrowingCallable call) {
        StatusRuntimeException failure = catchThrowableOfType(StatusRuntimeException.class, call);
        assertThat(failure).as("a refusal").isNotNull();
        assertThat(failure.getStatus().getCode()).as(failure.getMessage()).isEqualTo(status);
        com.google.rpc.Status details = StatusProto.fromThrowable(failure);
        try {
            assertThat(details.getDetails(0).unpack(ErrorInfo.class).getReason())
                    .isEqualTo(code);
        } catch (InvalidProtocolBufferException e) {
            throw new AssertionError(e);
        }
        return details;
    }

    /** Likewise for the Java client. */
    static RelationException assertRefused(Refusal refusal, ThrowingCallable call) {
        RelationException failure = catchThrowableOfType(RelationException.class, call);
        assertThat(failure).as("a refusal").isNotNull();
        assertThat(failure.refusal()).as(failure.getMessage()).isEqualTo(refusal);
        return failure;
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
