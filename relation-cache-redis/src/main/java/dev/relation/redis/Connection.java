package dev.relation.redis;

import dev.relation.core.guard.Futures;
import dev.relation.core.refusal.RefusedException;
import io.lettuce.core.RedisCommandTimeoutException;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.api.async.RedisAdvancedClusterAsyncCommands;
import io.lettuce.core.cluster.api.async.RedisClusterAsyncCommands;
import io.lettuce.core.cluster.models.partitions.Partitions;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnection;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * Spring's shared connection, with a deadline on every call. It is used through Lettuce's asynchronous commands,
 * because a Spring pipeline opens a connection of its own.
 */
final class Connection {
    private static final Logger log = LoggerFactory.getLogger(Connection.class);

    private static final long RETRY_NANOS = Duration.ofMillis(250).toNanos();

    /** How long a primary may fail before the sentinels are asked again. */
    private static final long SILENCE_NANOS = Duration.ofSeconds(1).toNanos();

    private final LettuceConnectionFactory factory;
    private final Duration deadline;
    private final boolean hasSentinels;
    private volatile Future<RedisClusterAsyncCommands<byte[], byte[]>> commands;

    /** When connecting last began or, under Sentinel, a call last succeeded. */
    private volatile long lastHope = System.nanoTime();

    Connection(LettuceConnectionFactory factory, Duration deadline) {
        this.factory = factory;
        this.deadline = deadline;
        hasSentinels = factory.isRedisSentinelAware();
        commands = connect(factory, false);
    }

    boolean isCluster() {
        return factory.isClusterAware();
    }

    boolean isSingle() {
        return !isCluster() && !hasSentinels;
    }

    /** Lettuce's view of the cluster, which it keeps up to date. Does not wait for the first. */
    Partitions partitions() {
        if (current().state() != Future.State.SUCCESS) {
            throw RefusedException.unavailable("Redis has not been reached yet");
        }
        return partitionsOf(factory);
    }

    /** Sends commands and waits for their outcome. No failure is a refusal, so each counts with a breaker. */
    <T> T call(Function<RedisClusterAsyncCommands<byte[], byte[]>, CompletionStage<T>> send) {
        try {
            T outcome = await(send.apply(await(current())).toCompletableFuture());
            if (hasSentinels) {
                lastHope = System.nanoTime();
            }
            return outcome;
        } catch (RedisException e) {
            // A frozen or cut-off primary closes no connection, and the news of a failover is sent only once.
            if (hasSentinels) {
                connectAgain(SILENCE_NANOS);
            }
            throw e;
        }
    }

    private Future<RedisClusterAsyncCommands<byte[], byte[]>> current() {
        // Lettuce reconnects by itself, but only once it has been connected.
        if (commands.state() == Future.State.FAILED) {
            connectAgain(RETRY_NANOS);
        }
        return commands;
    }

    private synchronized void connectAgain(long afterNanos) {
        if (commands.isDone() && System.nanoTime() - lastHope > afterNanos) {
            lastHope = System.nanoTime();
            commands = connect(factory, true);
        }
    }

    /** On a thread of its own: the factory connects under a lock, at which callers would queue without a deadline. */
    private static Future<RedisClusterAsyncCommands<byte[], byte[]>> connect(
            LettuceConnectionFactory factory, boolean again) {
        return Futures.start(() -> {
            if (again) {
                factory.resetConnection();
            }
            return open(factory);
        });
    }

    private static RedisClusterAsyncCommands<byte[], byte[]> open(LettuceConnectionFactory factory) {
        try (RedisConnection shared = factory.getConnection()) {
            RedisClusterAsyncCommands<byte[], byte[]> redis = ((LettuceConnection) shared).getNativeConnection();
            if (redis instanceof RedisAdvancedClusterAsyncCommands<byte[], byte[]> cluster) {
                partitionsOf(factory).stream()
                        .filter(node -> !node.hasNoSlots())
                        .forEach(node -> reach(cluster, node.getUri()));
            }
            return redis;
        }
    }

    /** Lettuce would connect to a node on the first command for it, and reject that command. */
    private static void reach(RedisAdvancedClusterAsyncCommands<byte[], byte[]> cluster, RedisURI node) {
        try {
            cluster.getConnection(node.getHost(), node.getPort());
        } catch (RedisException e) {
            log.debug("A node is away", e);
        }
    }

    private static Partitions partitionsOf(LettuceConnectionFactory factory) {
        return ((RedisClusterClient) factory.getRequiredNativeClient()).getPartitions();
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
