package dev.relation.bench.load;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import dev.relation.bench.request.Request.Rpc;
import dev.relation.bench.request.Request.Signed;
import dev.relation.stack.host.Loopback;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.netty.NettyChannelBuilder;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** All calls share one connection, as they do in a gRPC application. */
public final class GrpcClient implements Client {
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

    private final EventLoop loop;
    private final ManagedChannel channel;

    public GrpcClient(EventLoop loop, int port) {
        this.loop = loop;
        this.channel = NettyChannelBuilder.forAddress(new InetSocketAddress(InetAddress.ofLiteral(Loopback.HOST), port))
                .eventLoopGroup(loop)
                .channelType(NioSocketChannel.class)
                .executor(loop)
                .usePlaintext()
                .disableRetry()
                .build();
    }

    @Override
    public EventLoop loop() {
        return loop;
    }

    @Override
    @SuppressWarnings("unchecked") // The message is of the method's own type.
    public void send(Signed signed, boolean keepBody, Reply reply) {
        Rpc rpc = signed.request().rpc();
        var headers = new Metadata();
        headers.put(AUTHORIZATION, "Bearer " + signed.token());
        var call = channel.newCall((MethodDescriptor<Message, Message>) rpc.method(), CallOptions.DEFAULT);
        call.start(
                new ClientCall.Listener<>() {
                    private @Nullable Message last;

                    @Override
                    public void onMessage(Message message) {
                        last = message;
                    }

                    @Override
                    public void onClose(Status status, Metadata trailers) {
                        if (status.isOk()) {
                            reply.answered(() -> toJson(keepBody ? last : null));
                        } else {
                            reply.failed(
                                    status.getCode() + " " + status.getDescription(),
                                    status.getCode() == Status.Code.UNAVAILABLE);
                        }
                    }
                },
                headers);
        call.request(Integer.MAX_VALUE);
        call.sendMessage(rpc.message());
        call.halfClose();
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }

    private static JsonNode toJson(@Nullable Message message) {
        try {
            return message == null
                    ? MissingNode.getInstance()
                    : JsonMapper.shared().readTree(JsonFormat.printer().print(message));
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalStateException(e);
        }
    }
}
