package dev.relation.server.grpc;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * What one instance takes on at a time.
 *
 * @param maxCalls unary calls being worked on; more are shed
 * @param maxCallsPerConnection open calls of any kind; more wait in the client
 * @param maxStreams streams of services and admins
 * @param maxUserStreams streams of end users, counted apart so that they cannot crowd out feed fan-out
 * @param maxStall how long a stream waits for a client that reads nothing
 */
@ConfigurationProperties("relation.grpc")
record GrpcLimits(int maxCalls, int maxCallsPerConnection, int maxStreams, int maxUserStreams, Duration maxStall) {
    GrpcLimits {
        if (maxCalls < 1
                || maxCallsPerConnection < 1
                || maxStreams < 1
                || maxUserStreams < 1
                || !maxStall.isPositive()) {
            throw new IllegalArgumentException("Every limit under relation.grpc must be above 0");
        }
    }
}
