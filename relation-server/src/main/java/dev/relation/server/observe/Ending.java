package dev.relation.server.observe;

import io.grpc.Status;
import io.micrometer.core.instrument.Tags;
import io.opentelemetry.api.common.Attributes;

/** How a call ended. None of it is the client's own text, so the kinds are few and hold no secret. */
public sealed interface Ending {
    /** The source of a write or a refusal. */
    String NO_SOURCE = "none";

    /** The label of the store that answered. */
    String source();

    boolean isStale();

    /** Whether the service is to blame. */
    boolean isFailure();

    String timerName();

    Tags tags();

    String spanName();

    Attributes attributes();

    /** The end of a request to a route's pattern. */
    record Http(String method, String route, int status, String source, boolean isStale) implements Ending {
        @Override
        public boolean isFailure() {
            return status >= 500;
        }

        @Override
        public String timerName() {
            return "http.server.requests";
        }

        @Override
        public Tags tags() {
            return Tags.of("method", method, "uri", route, "status", Integer.toString(status), "source", source);
        }

        @Override
        public String spanName() {
            return method + " " + route;
        }

        @Override
        public Attributes attributes() {
            return Attributes.builder()
                    .put("http.request.method", method)
                    .put("http.route", route)
                    .put("http.response.status_code", status)
                    .build();
        }
    }

    /** The end of a call to a method, which is named with its service. */
    record Grpc(String method, Status.Code status, String source, boolean isStale) implements Ending {
        @Override
        public boolean isFailure() {
            return status == Status.Code.UNAVAILABLE || status == Status.Code.INTERNAL || status == Status.Code.UNKNOWN;
        }

        @Override
        public String timerName() {
            return "grpc.server.requests";
        }

        @Override
        public Tags tags() {
            return Tags.of("method", method, "status", status.name(), "source", source);
        }

        @Override
        public String spanName() {
            return method;
        }

        @Override
        public Attributes attributes() {
            return Attributes.builder()
                    .put("rpc.system.name", "grpc")
                    .put("rpc.method", method)
                    .put("rpc.response.status_code", status.name())
                    .build();
        }
    }
}
