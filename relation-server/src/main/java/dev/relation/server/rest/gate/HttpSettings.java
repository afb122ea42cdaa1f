package dev.relation.server.rest.gate;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings under {@code relation.http}.
 *
 * @param maxInFlight the most API requests at work at once
 * @param maxLargeBodies the most of those with a large body, or one of unknown length
 * @param corsOrigins the origins, or patterns of them, whose pages may call the API
 */
@ConfigurationProperties("relation.http")
record HttpSettings(
        @DefaultValue("2048") int maxInFlight,
        @DefaultValue("64") int maxLargeBodies,
        @DefaultValue List<String> corsOrigins) {

    HttpSettings {
        checkArgument(maxInFlight >= 1, "relation.http.max-in-flight must be at least 1");
        checkArgument(maxLargeBodies >= 1, "relation.http.max-large-bodies must be at least 1");
        for (String origin : corsOrigins) {
            checkArgument(
                    origin.matches("(\\*|[^/\\s]+://)[^/\\s]*/?"),
                    "relation.http.cors-origins must be like https://app.example.com, not %s",
                    origin);
        }
    }
}
