package dev.relation.match.graph;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.Response;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.SetParams;

/** Records that were put in Redis for one search, a key for each user. It can be sent to other processes. */
public final class RedisGraph implements AutoCloseable, Serializable {
    private static final long serialVersionUID = 1;
    private static final int BATCH = 1000;
    private static final int TIMEOUT_MS = 30_000;

    /** A search that is killed cannot remove its keys. */
    private static final Duration LIFE = Duration.ofDays(1);

    private final URI url;
    private final @Nullable String password;
    private final int users;
    private final long bytes;
    private final String prefix = "relation-match:" + UUID.randomUUID() + ":";

    private RedisGraph(String url, @Nullable String password, int users, long bytes) {
        // The message does not repeat it, since it may hold a password.
        if (!url.matches("rediss?://([\\w.-]+|\\[[\\da-fA-F:]+]):\\d{1,5}(/\\d{1,4})?")) {
            throw new IllegalArgumentException(
                    "the store must be a URL such as redis://host:6379, with no password in it");
        }
        this.url = URI.create(url);
        this.password = password;
        this.users = users;
        this.bytes = bytes;
    }

    /** Throws unless that Redis answers. */
    public static void check(String url, @Nullable String password) {
        var none = new RedisGraph(url, password, 0, 0);
        try (RedisClient redis = none.connect()) {
            redis.ping();
        } catch (JedisException e) {
            throw none.failure("failed: " + e.getMessage());
        }
    }

    /** Closing the result removes what this wrote. So does a failure, or an interrupt. */
    public static RedisGraph upload(Records records, String url, @Nullable String password) {
        var graph = new RedisGraph(url, password, records.users(), records.bytes());
        try {
            graph.forEachUser((pipe, user) -> pipe.set(
                    graph.key(user),
                    bytes(records.of(user)),
                    SetParams.setParams().ex(LIFE.toSeconds())));
            return graph;
        } catch (UncheckedIOException failure) {
            // A Redis that ran out of memory is left as it was.
            try (graph) {
                throw failure;
            }
        }
    }

    /** Connects, with a connection for each thread that reads. */
    public Records open() {
        RedisClient redis = connect();
        return new Records() {
            @Override
            public int users() {
                return users;
            }

            @Override
            public long bytes() {
                return bytes;
            }

            @Override
            public int[] of(int user) {
                try {
                    return record(redis.get(key(user)));
                } catch (JedisException e) {
                    throw failure("failed: " + e.getMessage());
                }
            }

            @Override
            public void close() {
                redis.close();
            }
        };
    }

    @Override
    public void close() {
        forEachUser((pipe, user) -> pipe.unlink(key(user)));
    }

    private void forEachUser(BiFunction<AbstractPipeline, Integer, Response<?>> command) {
        try (RedisClient redis = connect();
                AbstractPipeline pipe = redis.pipelined()) {
            for (int first = 0; first < users; first += BATCH) {
                List<Response<?>> replies = IntStream.range(first, Math.min(first + BATCH, users))
                        .<Response<?>>mapToObj(user -> command.apply(pipe, user))
                        .toList();
                pipe.sync();
                replies.forEach(Response::get);
                if (Thread.interrupted()) {
                    throw failure("was interrupted");
                }
            }
        } catch (JedisException e) {
            throw failure("failed: " + e.getMessage());
        }
    }

    private RedisClient connect() {
        var config = DefaultJedisClientConfig.builder(url).socketTimeoutMillis(TIMEOUT_MS);
        var pool = new ConnectionPoolConfig();
        pool.setMaxTotal(-1);
        pool.setMaxIdle(-1);
        return RedisClient.builder()
                .hostAndPort(url.getHost(), url.getPort())
                .clientConfig((password == null ? config : config.password(password)).build())
                .poolConfig(pool)
                .build();
    }

    private byte[] key(int user) {
        return (prefix + user).getBytes(US_ASCII);
    }

    private static byte[] bytes(int[] record) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * record.length);
        bytes.asIntBuffer().put(record);
        return bytes.array();
    }

    private int[] record(byte @Nullable [] bytes) {
        if (bytes == null) {
            throw failure("has lost a list: it was evicted or flushed, or is a day old");
        }
        int[] record = new int[bytes.length / Integer.BYTES];
        ByteBuffer.wrap(bytes).asIntBuffer().get(record);
        return record;
    }

    private UncheckedIOException failure(String what) {
        String message = "Redis at " + url.getHost() + ":" + url.getPort() + " " + what;
        return new UncheckedIOException(message, new IOException(message));
    }
}
