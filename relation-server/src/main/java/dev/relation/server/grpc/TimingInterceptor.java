package dev.relation.server.grpc;

import com.google.common.collect.Maps;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.relation.server.observe.CallMeters;
import dev.relation.server.observe.Ending;
import dev.relation.server.observe.TimedCall;
import dev.relation.server.observe.Tracing;
import dev.relation.v1.RelationProto;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import io.grpc.health.v1.HealthGrpc;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.grpc.server.GlobalServerInterceptor;
import org.springframework.stereotype.Component;

/** Times each call but the health check, and traces some. It comes first, so that it sees the refusals too. */
@Component
@GlobalServerInterceptor
@Order(Ordered.HIGHEST_PRECEDENCE)
final class TimingInterceptor implements ServerInterceptor {
    private static final Metadata.Key<String> PARENT =
            Metadata.Key.of(Tracing.PARENT_HEADER, Metadata.ASCII_STRING_MARSHALLER);
    private static final Map<RelationProto.Source, String> LABELS = Maps.toMap(
            EnumSet.allOf(RelationProto.Source.class),
            source -> source.name().replace("SOURCE_", "").toLowerCase(Locale.ROOT));

    private final CallMeters meters;
    private final Tracing tracing;
    private final Map<Class<?>, Optional<FieldDescriptor>> originFields = new ConcurrentHashMap<>();

    TimingInterceptor(CallMeters meters, Tracing tracing) {
        this.meters = meters;
        this.tracing = tracing;
    }

    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
        if (HealthGrpc.SERVICE_NAME.equals(call.getMethodDescriptor().getServiceName())) {
            return next.startCall(call, headers);
        }
        var timing = new TimedCall(meters, tracing, () -> headers.get(PARENT));
        var timed = new Timed<>(call, timing);
        return new SimpleForwardingServerCallListener<>(next.startCall(timed, headers)) {
            // The method runs in here.
            @Override
            public void onHalfClose() {
                timing.run(super::onHalfClose);
            }

            @Override
            public void onCancel() {
                timed.end(Status.Code.CANCELLED);
                super.onCancel();
            }

            // A call that has not ended by now was closed by gRPC itself, for a message that it could not read.
            @Override
            public void onComplete() {
                timed.end(Status.Code.INVALID_ARGUMENT);
                super.onComplete();
            }
        };
    }

    private Optional<FieldDescriptor> originField(Message message) {
        return originFields.computeIfAbsent(
                message.getClass(),
                _ -> Optional.ofNullable(message.getDescriptorForType().findFieldByName("origin")));
    }

    private final class Timed<Q, A> extends SimpleForwardingServerCall<Q, A> {
        private final TimedCall timing;
        private final AtomicBoolean ended = new AtomicBoolean();
        private volatile String source = Ending.NO_SOURCE;
        private volatile boolean stale;

        Timed(ServerCall<Q, A> call, TimedCall timing) {
            super(call);
            this.timing = timing;
        }

        @Override
        public void sendMessage(A reply) {
            if (reply instanceof Message message
                    && originField(message).map(message::getField).orElse(null)
                            instanceof RelationProto.Origin origin) {
                source = LABELS.getOrDefault(origin.getSource(), Ending.NO_SOURCE);
                if (origin.hasStaleness()) {
                    stale = true;
                }
            }
            super.sendMessage(reply);
        }

        @Override
        public void close(Status status, Metadata trailers) {
            end(status.getCode());
            super.close(status, trailers);
        }

        void end(Status.Code status) {
            if (ended.compareAndSet(false, true)) {
                timing.end(new Ending.Grpc(getMethodDescriptor().getFullMethodName(), status, source, stale));
            }
        }
    }
}
