package dev.relation.stack.plan;

import static dev.relation.stack.host.Loopback.HOST;

import java.net.URI;

/** One server of a stack, by its member's name. */
public record Instance(String name, int httpPort) {
    public int grpcPort() {
        return httpPort + 1;
    }

    /** With no slash at its end. */
    public URI url() {
        return URI.create("http://" + HOST + ":" + httpPort);
    }

    /** As host:port. */
    public String grpc() {
        return HOST + ":" + grpcPort();
    }
}
