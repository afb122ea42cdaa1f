package dev.relation.redis;

import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.RedisException;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * Spring's shared connection, with a deadline on every call. It is used through Lettuce's asynchronous commands,
 * because a Spring pipeline opens a connection of its own.
 */
final class Connection {
    private final LettuceConnectionFactory factory;
    private final Duration deadline;
    private volatile Future<RedisClusterAsyncCommands<byte[], byte[]>> commands;

    Connection(LettuceConnectionFactory factory) {
        this.factory = factory;
        deadline = factory.getClientConfiguration().getCommandTimeout();
        commands = connect(factory);
    }

    /** Sends commands and waits for their outcome. No failure is a refusal, so each counts with a breaker. */
    <T> T call(Function<RedisClusterAsyncCommands<byte[], byte[]>, CompletionStage<T>> send) {
        // Lettuce reconnects by itself, but only once it has been connected.
        if (commands.state() == Future.State.FAILED) {
            connectAgain();
        }
        return await(send.apply(await(commands)).toCompletableFuture());
    }

    private synchronized void connectAgain() {
        if (commands.state() == Future.State.FAILED) {
            commands = connect(factory);
        }
    }

    /** On a thread of its own: the factory connects under a lock, at which callers would queue without a deadline. */
    private static Future<RedisClusterAsyncCommands<byte[], byte[]>> connect(LettuceConnectionFactory factory) {
        return Futures.start(() -> {
            try (RedisConnection shared = factory.getConnection()) {
                return ((LettuceConnection) shared).getNativeConnection();
            }
        });
    }

    private <T> T await(Future<T> outcome) {
        try {
            return outcome.get(deadline.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw new RedisException(e);
        } catch (TimeoutException e) {
            throw new RedisCommandTimeoutException("No answer within " + deadline.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw RefusedException.unavailable("A call to Redis was interrupted", e);
        }
    }
}
