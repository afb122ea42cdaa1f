package dev.relation.server.observe;

import dev.relation.core.guard.Trace;
import dev.relation.core.refusal.RefusedException;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The span of one call, with a child for each call to a store. One that is not sampled only lends the log its id. */
public final class CallTrace implements Trace {
    /** A batch waits for each of its thousand commands. */
    private static final int MAX_CHILDREN = 32;

    private final Tracer tracer;
    private final Span span;
    private final AtomicInteger storeCalls = new AtomicInteger();

    CallTrace(Tracer tracer, Span span) {
        this.tracer = tracer;
        this.span = span;
    }

    @Override
    public <T, X extends Throwable> T within(ScopedValue.CallableOp<T, X> work) throws X {
        try (var _ = MDC.putCloseable("traceId", span.getSpanContext().getTraceId())) {
            return ScopedValue.where(CURRENT, this).call(work);
        }
    }

    @Override
    public Consumer<@Nullable Throwable> begin(String store) {
        if (!span.isRecording() || storeCalls.incrementAndGet() > MAX_CHILDREN) {
            return _ -> {};
        }
        Span child = tracer.spanBuilder(store.toLowerCase(Locale.ROOT))
                .setParent(Context.root().with(span))
                .setSpanKind(SpanKind.CLIENT)
                .startSpan();
        return failure -> {
            // A driver's message may quote an address or a statement, so only the kind of failure is told.
            if (failure != null) {
                child.setStatus(StatusCode.ERROR)
                        .setAttribute(
                                "error.type",
                                failure instanceof RefusedException refused
                                        ? refused.refusal().code()
                                        : failure.getClass().getName());
            }
            child.end();
        };
    }

    void end(Ending ending) {
        if (span.isRecording()) {
            span.updateName(ending.spanName())
                    .setAllAttributes(ending.attributes())
                    .setAttribute("relation.source", ending.source())
                    .setAttribute("relation.stale", ending.isStale())
                    .setAttribute("relation.store_calls", storeCalls.get())
                    .setStatus(ending.isFailure() ? StatusCode.ERROR : StatusCode.UNSET)
                    .end();
        }
    }
}
