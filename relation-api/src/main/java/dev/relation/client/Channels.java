package dev.relation.client;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import dev.relation.v1.AdminGrpc;
import dev.relation.v1.NamesGrpc;
import dev.relation.v1.RelationsGrpc;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.MethodDescriptor;
import io.grpc.TlsChannelCredentials;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Opens connections. */
final class Channels {
    private Channels() {}

    /** Judged by the text alone: a name that resolves to this machine today may not tomorrow. */
    static ChannelCredentials defaultCredentials(String address) {
        String host = parse(address).getHost();
        boolean isLoopback = InetAddresses.isInetAddress(host)
                ? InetAddresses.forString(host).isLoopbackAddress()
                : host.equalsIgnoreCase("localhost");
        return isLoopback ? InsecureChannelCredentials.create() : TlsChannelCredentials.create();
    }

    static ManagedChannel open(String address, ChannelCredentials credentials) {
        HostAndPort server = parse(address);
        return Grpc.newChannelBuilderForAddress(server.getHost(), server.getPort(), credentials)
                .defaultLoadBalancingPolicy("round_robin")
                .disableServiceConfigLookUp()
                .defaultServiceConfig(retries())
                .enableRetry()
                .keepAliveTime(30, TimeUnit.SECONDS)
                .build();
    }

    /**
     * Retries what the protocol marks as safe to repeat. No pair write is: a second try could undo a write that came in
     * between, or report "unchanged" or a version conflict for what the first try did.
     */
    private static Map<String, ?> retries() {
        List<Map<String, String>> methods = Stream.of(
                        RelationsGrpc.getServiceDescriptor(),
                        NamesGrpc.getServiceDescriptor(),
                        AdminGrpc.getServiceDescriptor())
                .flatMap(service -> service.getMethods().stream())
                .filter(MethodDescriptor::isIdempotent)
                .map(method -> Map.of(
                        "service", Objects.requireNonNull(method.getServiceName()),
                        "method", Objects.requireNonNull(method.getBareMethodName())))
                .toList();
        Map<String, ?> policy = Map.of(
                "maxAttempts",
                4.0,
                "initialBackoff",
                "0.1s",
                "maxBackoff",
                "1s",
                "backoffMultiplier",
                3.0,
                "retryableStatusCodes",
                List.of("UNAVAILABLE"));
        return Map.of(
                "methodConfig", List.of(Map.of("name", methods, "retryPolicy", policy)),
                // Retries stop while most calls fail, so that they do not add to an overload.
                "retryThrottling", Map.of("maxTokens", 100.0, "tokenRatio", 0.1));
    }

    private static HostAndPort parse(String address) {
        try {
            HostAndPort parsed = HostAndPort.fromString(address);
            if (parsed.hasPort() && !parsed.getHost().isEmpty() && !address.contains("/")) {
                return parsed;
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("The address must be host:port, not " + address, e);
        }
        throw new IllegalArgumentException("The address must be host:port, not " + address);
    }
}
