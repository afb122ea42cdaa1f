package dev.relation.server.rest.gate;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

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
        @DefaultValue("2MB") DataSize maxBodySize,
        @DefaultValue List<String> corsOrigins) {

    HttpSettings {
        if (maxInFlight < 1 || maxLargeBodies < 1) {
            throw new IllegalArgumentException("max-in-flight and max-large-bodies must be at least 1");
        }
        if (maxBodySize.toBytes() < 1 || maxBodySize.toGigabytes() > 0) {
            throw new IllegalArgumentException("max-body-size must be above 0 and below 1GB");
        }
    }
}
