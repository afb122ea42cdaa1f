package dev.relation.server.observe;

import io.github.bucket4j.Bucket;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import io.opentelemetry.sdk.trace.samplers.Sampler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Begins the traces of calls. It samples before OpenTelemetry is involved, which spares the other calls its cost. */
public sealed interface Tracing extends AutoCloseable {
    String PARENT_HEADER = "traceparent";

    /** Nothing, unless the call is sampled or its caller has a trace. */
    Optional<CallTrace> begin(Supplier<@Nullable String> parentHeader);

    @Override
    default void close() {}

    /** Traces nothing. */
    record Off() implements Tracing {
        @Override
        public Optional<CallTrace> begin(Supplier<@Nullable String> parentHeader) {
            return Optional.empty();
        }
    }

    /** Sends spans from a bounded queue, on a thread of its own. */
    final class Otlp implements Tracing {
        private static final Duration EXPORT_PERIOD = Duration.ofSeconds(1);
        private static final Duration EXPORT_DEADLINE = Duration.ofSeconds(3);
        private static final int MAX_QUEUED_SPANS = 4096;

        /** It leaves out {@code tracestate}, which is any text of the caller's. */
        private static final TextMapGetter<String> PARENT_ALONE =
                (header, key) -> key.equals(PARENT_HEADER) ? header : null;

        private final SdkTracerProvider provider;
        private final Tracer tracer;
        private final double sampleRate;
        private final Bucket allowance;

        Otlp(String service, TracingSettings settings) {
            var exporter = OtlpHttpSpanExporter.builder()
                    .setEndpoint(settings.endpoint())
                    .setHeaders(settings::headers)
                    .setTimeout(EXPORT_DEADLINE)
                    .setRetryPolicy(null)
                    .build();
            provider = SdkTracerProvider.builder()
                    .setResource(Resource.getDefault().toBuilder()
                            .put("service.name", service)
                            .build())
                    .setSampler(Sampler.alwaysOn())
                    .addSpanProcessor(BatchSpanProcessor.builder(exporter)
                            .setScheduleDelay(EXPORT_PERIOD)
                            .setMaxQueueSize(MAX_QUEUED_SPANS)
                            .build())
                    .build();
            tracer = provider.get("dev.relation");
            sampleRate = settings.sampleRate();
            allowance = Bucket.builder()
                    .addLimit(limit -> limit.capacity(settings.maxPerSecond())
                            .refillGreedy(settings.maxPerSecond(), Duration.ofSeconds(1)))
                    .build();
        }

        @Override
        public Optional<CallTrace> begin(Supplier<@Nullable String> parentHeader) {
            String header = parentHeader.get();
            Context context = header == null
                    ? Context.root()
                    : W3CTraceContextPropagator.getInstance().extract(Context.root(), header, PARENT_ALONE);
            Span span = Span.fromContext(context);
            SpanContext parent = span.getSpanContext();
            boolean wanted = parent.isValid()
                    ? parent.isSampled()
                    : ThreadLocalRandom.current().nextDouble() < sampleRate;
            if (wanted && allowance.tryConsume(1)) {
                // The route is known only at the end, which names the span.
                span = tracer.spanBuilder("call")
                        .setParent(context)
                        .setSpanKind(SpanKind.SERVER)
                        .startSpan();
            }
            return span.getSpanContext().isValid() ? Optional.of(new CallTrace(tracer, span)) : Optional.empty();
        }

        @Override
        public void close() {
            provider.close();
        }
    }
}
