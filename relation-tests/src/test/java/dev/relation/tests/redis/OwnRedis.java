package dev.relation.tests.redis;

import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.plan.Endpoint;
import dev.relation.stack.plan.RedisShape;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.function.Function;

/** A Redis of several servers, for one class of tests. */
final class OwnRedis implements AutoCloseable {
    final Stack stack;

    private final RedisClient client = RedisClient.create();

    OwnRedis(RedisShape shape) {
        try {
            stack = Stack.up(
                    Files.createTempDirectory("relation-redis"),
                    StackOptions.defaults()
                            .withFreePorts()
                            .withShards(1)
                            .withoutGraph()
                            .withRedis(shape));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Endpoint endpoint(int node) {
        return stack.plan().redisNodes().get(node);
    }

    /** Talks to one server, whatever its role. */
    <T> T on(int node, Function<RedisCommands<String, String>, T> commands) {
        Endpoint server = endpoint(node);
        try (var connection = client.connect(RedisURI.Builder.redis(server.host(), server.port())
                .withPassword(server.password().toCharArray())
                .build())) {
            return commands.apply(connection.sync());
        }
    }

    @Override
    public void close() {
        stack.purge();
        client.shutdown();
    }
}
