package dev.relation.bench.request;

import com.google.protobuf.Message;
import io.grpc.MethodDescriptor;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One question or command, in both protocols. */
public interface Request {
    record Http(String method, String path, String body) {
        public static Http get(String path) {
            return new Http("GET", path, "");
        }
    }

    record Rpc(MethodDescriptor<? extends Message, ? extends Message> method, Message message) {}

    /** A request with its bearer token, and the store that an admin pins a REST read to. */
    record Signed(Request request, String token, @Nullable String pin) {}

    Http http();

    Rpc rpc();

    /** Takes a REST body, or the JSON form of a message, which differs only in leaving out what is zero or false. */
    boolean accepts(JsonNode answer);

    default Signed signed(String token) {
        return new Signed(this, token, null);
    }

    default Signed pinned(String adminToken, String store) {
        return new Signed(this, adminToken, store);
    }
}
