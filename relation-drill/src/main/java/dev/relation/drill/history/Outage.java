package dev.relation.drill.history;

import dev.relation.drill.fault.Fault;
import java.util.List;

/**
 * A fault as it happened.
 *
 * @param mended when the member was running again
 * @param recovered when every copy had caught up, or the drill gave up waiting
 * @param takeoverMs how long until the other instances had every lane going, or 0 if none had to take over
 * @param complaints why it gave up, or else each difference that the service's own verification then found
 */
public record Outage(Fault fault, long began, long mended, long recovered, long takeoverMs, List<String> complaints) {
    public static final long TAKEOVER_LIMIT_MS = 10_000;

    public Span span() {
        return new Span(began, recovered);
    }

    public long recoveryMs() {
        return new Span(mended, recovered).millis();
    }

    @Override
    public String toString() {
        return fault + " at " + span();
    }
}
