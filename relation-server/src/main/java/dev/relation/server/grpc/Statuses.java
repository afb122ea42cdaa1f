package dev.relation.server.grpc;

import com.google.protobuf.Any;
import com.google.rpc.Code;
import com.google.rpc.ErrorInfo;
import com.google.rpc.RetryInfo;
import com.google.rpc.Status;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one place where a failure becomes a gRPC status. */
final class Statuses {
    private static final Logger log = LoggerFactory.getLogger(Statuses.class);
    private static final String DOMAIN = "relation.v1";

    private Statuses() {}

    static StatusRuntimeException of(Throwable failure) {
        if (!(failure instanceof RefusedException refused)) {
            log.error("A gRPC call failed", failure);
            return StatusProto.toStatusRuntimeException(Status.newBuilder()
                    .setCode(Code.INTERNAL_VALUE)
                    .setMessage("The call failed, and the server's log says why")
                    .build());
        }
        Status.Builder status = Status.newBuilder()
                .setCode(codeOf(refused.refusal()).getNumber())
                .setMessage(refused.getMessage())
                .addDetails(Any.pack(ErrorInfo.newBuilder()
                        .setDomain(DOMAIN)
                        .setReason(refused.refusal().code())
                        .build()));
        retry(refused).map(Any::pack).ifPresent(status::addDetails);
        return StatusProto.toStatusRuntimeException(status.build());
    }

    static Optional<RetryInfo> retry(RefusedException refused) {
        return refused.retryAfter()
                .map(delay -> RetryInfo.newBuilder()
                        .setRetryDelay(Replies.duration(delay))
                        .build());
    }

    private static Code codeOf(Refusal refusal) {
        return switch (refusal) {
            case INVALID, SELF, TOO_LARGE -> Code.INVALID_ARGUMENT;
            case UNAUTHENTICATED -> Code.UNAUTHENTICATED;
            case FORBIDDEN -> Code.PERMISSION_DENIED;
            case BLOCKED, NO_REQUEST, FOLLOW_LIMIT, ERASED -> Code.FAILED_PRECONDITION;
            case VERSION_CONFLICT -> Code.ABORTED;
            case RATE_LIMITED -> Code.RESOURCE_EXHAUSTED;
            case UNAVAILABLE -> Code.UNAVAILABLE;
        };
    }
}
