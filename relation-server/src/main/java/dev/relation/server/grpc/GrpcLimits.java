package dev.relation.server.grpc;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What one instance takes on at a time.
 *
 * @param maxCalls unary calls being worked on; more are shed
 * @param maxStreams streams of services and admins
 * @param maxUserStreams streams of end users, counted apart so that they cannot crowd out feed fan-out
 * @param maxStall how long a stream waits for a client that reads nothing
 */
@ConfigurationProperties("relation.grpc")
record GrpcLimits(
        @DefaultValue("4096") int maxCalls,
        @DefaultValue("256") int maxStreams,
        @DefaultValue("64") int maxUserStreams,
        @DefaultValue("1m") Duration maxStall) {
    GrpcLimits {
        checkArgument(maxCalls >= 1, "relation.grpc.max-calls must be at least 1");
        checkArgument(maxStreams >= 1, "relation.grpc.max-streams must be at least 1");
        checkArgument(maxUserStreams >= 1, "relation.grpc.max-user-streams must be at least 1");
        checkArgument(maxStall.toSeconds() >= 1, "relation.grpc.max-stall must be at least 1s");
    }
}
