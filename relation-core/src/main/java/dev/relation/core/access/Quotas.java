package dev.relation.core.access;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.relation.core.refusal.RefusedException;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import java.time.Duration;

/** The abuse limits on end users. Each instance counts for itself. */
public final class Quotas {
    private static final int MAX_USERS = 250_000;

    private final LoadingCache<Long, Bucket> requests;
    private final LoadingCache<Long, Bucket> follows;
    private final int burst;
    private volatile boolean closed;

    public Quotas(int requestsPerSecond, int burst, int followsPerDay) {
        requests = buckets(burst, requestsPerSecond, Duration.ofSeconds(1));
        follows = buckets(followsPerDay, followsPerDay, Duration.ofDays(1));
        this.burst = burst;
    }

    /** For an instance that only replicates. */
    public void admitNobody() {
        closed = true;
    }

    /** Charges a call that counts as this many requests. No call costs more than a whole burst. */
    public void admit(Caller caller, int cost) {
        if (closed) {
            throw RefusedException.unavailable("This instance only replicates");
        }
        if (caller instanceof Caller.User(long id)) {
            take(requests.get(id), Math.min(cost, burst), "Too many requests");
        }
    }

    /** Raises to this the cost of a call that was admitted as one request, before its cost was known. */
    public void admitRest(Caller caller, int cost) {
        int rest = Math.min(cost, burst) - 1;
        if (rest > 0) {
            admit(caller, rest);
        }
    }

    public void takeFollow(Caller caller) {
        if (caller instanceof Caller.User(long id)) {
            take(follows.get(id), 1, "Too many new follows in a day");
        }
    }

    /** For a follow that turned out not to be a new one. */
    public void refundFollow(Caller caller) {
        if (caller instanceof Caller.User(long id)) {
            follows.get(id).addTokens(1);
        }
    }

    private static void take(Bucket bucket, int cost, String detail) {
        ConsumptionProbe probe = bucket.tryConsumeAndReturnRemaining(cost);
        if (!probe.isConsumed()) {
            throw RefusedException.rateLimited(detail, Duration.ofNanos(probe.getNanosToWaitForRefill()));
        }
    }

    private static LoadingCache<Long, Bucket> buckets(int capacity, int refill, Duration period) {
        return Caffeine.newBuilder()
                .maximumSize(MAX_USERS)
                .expireAfterAccess(period.multipliedBy(Math.ceilDiv(capacity, refill)))
                .build(_ -> Bucket.builder()
                        .addLimit(limit -> limit.capacity(capacity).refillGreedy(refill, period))
                        .build());
    }
}
