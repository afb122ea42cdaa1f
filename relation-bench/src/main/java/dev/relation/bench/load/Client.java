package dev.relation.bench.load;

import dev.relation.bench.request.Request.Signed;
import io.netty.channel.EventLoop;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Speaks one protocol to one server. Sending and every reply happen on its event loop. */
public interface Client extends AutoCloseable {
    /** How many calls are under way at once in a closed loop. */
    int CONCURRENCY = 64;

    interface Reply {
        /** A success. The body is parsed when it is asked for, and is missing unless it was to be kept. */
        void answered(Supplier<JsonNode> body);

        void failed(String problem, boolean unavailable);
    }

    EventLoop loop();

    void send(Signed call, boolean keepBody, Reply reply);

    @Override
    void close();
}
