package dev.relation.client;

import com.google.common.base.Enums;
import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.ErrorInfo;
import com.google.rpc.RetryInfo;
import dev.relation.v1.RelationProto;
import io.grpc.Status;
import io.grpc.protobuf.StatusProto;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call that was refused or got no answer. Switch on {@link #refusal()}. */
public final class RelationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Refusal refusal;
    private final @Nullable Duration retryAfter;

    RelationException(Refusal refusal, String detail, @Nullable Duration retryAfter, @Nullable Throwable cause) {
        super(refusal + ": " + detail, cause);
        this.refusal = refusal;
        this.retryAfter = retryAfter;
    }

    public Refusal refusal() {
        return refusal;
    }

    /** How long to wait before the same call may succeed, if the service said. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    static RelationException of(RelationProto.Refusal sent) {
        Duration delay = sent.hasRetry() ? Origin.duration(sent.getRetry().getRetryDelay()) : null;
        return new RelationException(named(sent.getCode()), sent.getDetail(), delay, null);
    }

    /** @param failure an exception of gRPC's that holds a status */
    static RelationException of(Exception failure) {
        Status status = Status.fromThrowable(failure);
        com.google.rpc.Status details =
                StatusProto.fromStatusAndTrailers(status, Status.trailersFromThrowable(failure));
        Refusal refusal = withoutDetails(status.getCode());
        Duration delay = null;
        try {
            for (Any detail : details.getDetailsList()) {
                if (detail.is(ErrorInfo.class)) {
                    refusal = named(detail.unpack(ErrorInfo.class).getReason());
                } else if (detail.is(RetryInfo.class)) {
                    delay = Origin.duration(detail.unpack(RetryInfo.class).getRetryDelay());
                }
            }
        } catch (InvalidProtocolBufferException e) {
            failure.addSuppressed(e);
        }
        return new RelationException(refusal, details.getMessage(), delay, failure);
    }

    private static Refusal named(String code) {
        return Enums.getIfPresent(Refusal.class, code.toUpperCase(Locale.ROOT)).or(Refusal.UNKNOWN);
    }

    /** For a status that gRPC itself or a proxy made. */
    private static Refusal withoutDetails(Status.Code code) {
        return switch (code) {
            case UNAVAILABLE, DEADLINE_EXCEEDED -> Refusal.UNAVAILABLE;
            case UNAUTHENTICATED -> Refusal.UNAUTHENTICATED;
            case PERMISSION_DENIED -> Refusal.FORBIDDEN;
            case RESOURCE_EXHAUSTED -> Refusal.TOO_LARGE;
            default -> Refusal.UNKNOWN;
        };
    }
}
