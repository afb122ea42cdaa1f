package dev.relation.core.refusal;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expected refusal. Its message is meant for the caller, and it has no stack trace. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Duration SOON = Duration.ofSeconds(1);

    private final Refusal refusal;
    private final @Nullable Duration retryAfter;

    public RefusedException(Refusal refusal, String detail) {
        this(refusal, detail, null, null);
    }

    private RefusedException(Refusal refusal, String detail, @Nullable Duration retryAfter, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.refusal = refusal;
        this.retryAfter = retryAfter;
    }

    public static RefusedException invalid(String field, String problem) {
        return new RefusedException(Refusal.INVALID, field + " " + problem);
    }

    public static RefusedException rateLimited(String detail, Duration retryAfter) {
        return new RefusedException(Refusal.RATE_LIMITED, detail, retryAfter, null);
    }

    public static RefusedException unavailable(String detail) {
        return new RefusedException(Refusal.UNAVAILABLE, detail, SOON, null);
    }

    public static RefusedException unavailable(String detail, Throwable cause) {
        return new RefusedException(Refusal.UNAVAILABLE, detail, SOON, cause);
    }

    public Refusal refusal() {
        return refusal;
    }

    public boolean isUnavailable() {
        return refusal == Refusal.UNAVAILABLE;
    }

    /** Present if the same call may succeed later. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
