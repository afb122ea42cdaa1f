package dev.relation.server.grpc;

import dev.relation.core.access.Caller;
import io.grpc.Context;
import java.util.Objects;

/**
 * The verified bearer token of a call.
 *
 * @param recheck throws the refusal once the token has expired
 */
record Bearer(Caller caller, Runnable recheck) {
    static final Context.Key<Bearer> KEY = Context.key("bearer");

    static Bearer current() {
        return Objects.requireNonNull(KEY.get());
    }
}
