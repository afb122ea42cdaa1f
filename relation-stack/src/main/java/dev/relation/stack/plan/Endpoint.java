package dev.relation.stack.plan;

import dev.relation.stack.host.Loopback;

/** Where a store listens, and a login that it accepts, which is empty if it asks for none. */
public record Endpoint(String url, int port, String username, String password) {
    public String host() {
        return Loopback.HOST;
    }

    /** As host:port. */
    public String address() {
        return host() + ":" + port;
    }

    @Override
    public String toString() {
        return url;
    }
}
