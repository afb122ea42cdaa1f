package dev.relation.drill.check;

import dev.relation.drill.history.Read;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Write;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The states that a call may show.
 *
 * @param since it shows every write that was acknowledged by this time
 * @param until it shows none that was sent after this time
 * @param alsoShows the later writes that it must show too
 * @param ignored the write that is itself being judged
 */
record View(
        long since,
        long until,
        Predicate<Write> alsoShows,
        @Nullable Write ignored) {
    private static final long MAX_STALENESS_MS = 2000;

    /** The server rounds its times to the millisecond, on a clock that may be slewed. */
    private static final long SLACK_MS = 5;

    /** For a read that must be current. */
    static View exact(Span span) {
        return new View(span.start(), span.end(), _ -> false, null);
    }

    /** What a write may have found. */
    static View before(Write write) {
        return new View(write.span().start(), write.span().end(), _ -> false, write);
    }

    /** What P4 lets a read show of a list of this kind. Only the instance that took a write must know of it. */
    static View of(Read read, boolean isOfFollowing) {
        Span span = read.span();
        boolean showsOwn = isOfFollowing && read.staleMs() == 0;
        return new View(
                span.start() - 1000 * (Math.max(MAX_STALENESS_MS, read.staleMs()) + SLACK_MS),
                span.end(),
                write -> write.isAcknowledgedBy(span.start())
                        && ((read.hasToken() && write.client() == read.client())
                                || (showsOwn
                                        && write.command().user()
                                                == read.question().user()
                                        && read.calls().stream()
                                                .allMatch(
                                                        call -> call.instance().equals(write.instance())))),
                null);
    }

    boolean mustShow(Write write) {
        return write.isAcknowledgedBy(since) || alsoShows.test(write);
    }

    boolean mayShow(Write write) {
        return write.span().start() <= until && !write.equals(ignored);
    }
}
