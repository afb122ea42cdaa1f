package dev.relation.server.observe;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code relation.tracing}.
 *
 * @param endpoint the URL that takes spans as OTLP over HTTP; if it is empty, nothing is traced
 * @param headers what to send with them, such as a key
 * @param sampleRate the share to trace of the calls that bring no {@code traceparent}
 * @param maxPerSecond the most calls that an instance traces, whatever their callers ask for
 */
@ConfigurationProperties("relation.tracing")
record TracingSettings(
        @DefaultValue("") String endpoint,
        @DefaultValue Map<String, String> headers,
        @DefaultValue("0.001") double sampleRate,
        @DefaultValue("200") int maxPerSecond) {

    TracingSettings {
        checkArgument(
                endpoint.matches("|https?://.+"),
                "relation.tracing.endpoint must be a URL, such as http://localhost:4318/v1/traces");
        checkArgument(sampleRate >= 0 && sampleRate <= 1, "relation.tracing.sample-rate must be from 0 to 1");
        checkArgument(maxPerSecond > 0, "relation.tracing.max-per-second must be positive");
    }

    @Override
    public String toString() {
        return "TracingSettings[sampleRate=" + sampleRate + ", maxPerSecond=" + maxPerSecond + "]";
    }
}
