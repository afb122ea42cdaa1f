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

/** A place in Redis for the records of one search, a key for each user. Once filled, it can be sent to other processes. */
public final class RedisGraph implements AutoCloseable, Serializable {
    private static final long serialVersionUID = 1;
    private static final int BATCH = 1000;
    private static final int TIMEOUT_MS = 30_000;

    /** A search that is killed cannot remove its keys. */
    private static final Duration LIFE = Duration.ofDays(1);

    private final URI url;
    private final @Nullable String password;

    private final String prefix = "relation-match:" + UUID.randomUUID() + ":";

    private int users;
    private long bytes;
    private volatile boolean isClosing;
    private boolean isClosed;

    public RedisGraph(String url, @Nullable String password) {
        // The message does not repeat it, since it may hold a password.
        if (!url.matches("rediss?://([\\w.-]+|\\[[\\da-fA-F:]+]):\\d{1,5}(/\\d{1,4})?")) {
            throw new IllegalArgumentException(
                    "the store must be a URL such as redis://host:6379, with no password in it");
        }
        this.url = URI.create(url);
        this.password = password;
    }

    /** Throws unless Redis answers. */
    public void check() {
        send(1, (pipe, user) -> pipe.exists(key(user)));
    }

    /** Close it afterwards, even if this fails: a Redis that ran out of memory is then left as it was. */
    public synchronized void upload(Records records) {
        users = records.users();
        bytes = records.bytes();
        SetParams expiring = SetParams.setParams().ex(LIFE.toSeconds());
        send(users, (pipe, user) -> {
            if (isClosing) {
                throw failure("was interrupted");
            }
            return pipe.set(key(user), bytes(records.of(user)), expiring);
        });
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

    /** Removes the keys, once. Any thread may call it, and an upload under way ends first. */
    @Override
    public void close() {
        isClosing = true;
        synchronized (this) {
            if (!isClosed) {
                isClosed = true;
                send(users, (pipe, user) -> pipe.unlink(key(user)));
            }
        }
    }

    /** A command for each of the first users. */
    private void send(int count, BiFunction<AbstractPipeline, Integer, Response<?>> command) {
        try (RedisClient redis = connect();
                AbstractPipeline pipe = redis.pipelined()) {
            for (int first = 0; first < count; first += BATCH) {
                List<Response<?>> replies = IntStream.range(first, Math.min(first + BATCH, count))
                        .<Response<?>>mapToObj(user -> command.apply(pipe, user))
                        .toList();
                pipe.sync();
                replies.forEach(Response::get);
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
