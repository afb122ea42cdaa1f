package dev.relation.client;

import dev.relation.v1.RelationProto;
import dev.relation.v1.RelationProto.Source;
import java.time.Duration;
import java.util.Optional;

/**
 * Where an answer came from.
 *
 * @param staleness how old it may be, if that is more than the service's bound
 */
public record Origin(Source source, Optional<Duration> staleness) {
    static Origin of(RelationProto.Origin origin) {
        return new Origin(
                origin.getSource(),
                origin.hasStaleness() ? Optional.of(duration(origin.getStaleness())) : Optional.empty());
    }

    static Duration duration(com.google.protobuf.Duration duration) {
        return Duration.ofSeconds(duration.getSeconds(), duration.getNanos());
    }
}
