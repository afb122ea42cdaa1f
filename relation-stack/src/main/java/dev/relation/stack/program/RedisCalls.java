package dev.relation.stack.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.plan.Endpoint;
import java.io.IOException;
import java.util.function.Function;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** What Redis nodes and sentinels have in common. */
final class RedisCalls {
    private RedisCalls() {}

    /** Throws if the server is down, or answers with an error, as it does while it loads. */
    static <T> T call(Endpoint server, Function<Jedis, T> command) throws IOException {
        var login = DefaultJedisClientConfig.builder()
                .resp2()
                .password(server.password())
                .timeoutMillis(Loopback.TIMEOUT_MS);
        try (var redis = new Jedis(server.host(), server.port(), login.build())) {
            return command.apply(redis);
        } catch (JedisException e) {
            throw new IOException("Redis at " + server.address() + " failed: " + e.getMessage(), e);
        }
    }

    /** An id that stays across restarts, so that the others take the member back. */
    static String id(Endpoint server) {
        return Hashing.sha256().hashString(server.address(), UTF_8).toString().substring(0, 40);
    }
}
