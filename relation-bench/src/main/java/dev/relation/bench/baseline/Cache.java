package dev.relation.bench.baseline;

import com.google.common.base.Strings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.redis.connection.lettuce.LettuceConnection.PipeliningFlushPolicy;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.RedisOperations;
import org.springframework.data.redis.core.SessionCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.ZSetOperations.TypedTuple;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** A ZSET with the newest entries of each list, and a Hash with each user's counts. A miss is an empty result. */
@Component
final class Cache {
    static final int LIST_CAP = 10_000;

    private static final Duration TTL = Duration.ofHours(1);
    private static final RedisScript<Long> ADD =
            RedisScript.of(new ClassPathResource("add.lua", Cache.class), Long.class);

    /** The last member of each ZSET, so that an empty list is cached too. Its score says if the list is all there. */
    private static final String END = "end";

    private static final double WHOLE = 0;
    private static final double CUT = -1;

    /** Those of the users asked for who are in the ZSET. Unless it is whole, the others may be in the list too. */
    record Probe(Set<Long> found, boolean whole) {}

    private final StringRedisTemplate redis;

    Cache(StringRedisTemplate redis, LettuceConnectionFactory connections) {
        this.redis = redis;
        connections.setPipeliningFlushPolicy(PipeliningFlushPolicy.flushOnClose());
    }

    Optional<List<Entry>> newest(Table table, long user, int limit) {
        var tuples = Objects.requireNonNull(redis.opsForZSet().reverseRangeWithScores(key(table, user), 0, limit - 1));
        var entries = new ArrayList<Entry>(tuples.size());
        for (TypedTuple<String> tuple : tuples) {
            if (!END.equals(tuple.getValue())) {
                entries.add(new Entry(
                        Long.parseLong(tuple.getValue()),
                        Objects.requireNonNull(tuple.getScore()).longValue()));
            }
        }
        return tuples.isEmpty() ? Optional.empty() : Optional.of(entries);
    }

    Optional<Probe> probe(Table table, long user, List<Long> others) {
        return toProbe(others, redis.opsForZSet().score(key(table, user), members(others)));
    }

    /** Probes the following and then the followers, in one round trip. */
    List<Optional<Probe>> probeBoth(long user, List<Long> others) {
        Object[] members = members(others);
        return pipeline(pipe -> {
                    pipe.opsForZSet().score(key(Table.FOLLOWING, user), members);
                    pipe.opsForZSet().score(key(Table.FOLLOWERS, user), members);
                })
                .stream()
                .map(scores -> toProbe(others, (List<?>) scores))
                .toList();
    }

    void store(Table table, long user, List<Entry> newest) {
        var tuples = new HashSet<TypedTuple<String>>();
        tuples.add(TypedTuple.of(END, newest.size() < LIST_CAP ? WHOLE : CUT));
        newest.forEach(entry -> tuples.add(TypedTuple.of(member(entry.user()), (double) entry.since())));
        pipeline(pipe -> {
            pipe.opsForZSet().add(key(table, user), tuples);
            pipe.expire(key(table, user), TTL);
        });
    }

    Optional<Counts> counts(long user) {
        List<String> counts =
                redis.<String, String>opsForHash().multiGet(countsKey(user), List.of("following", "followers"));
        return counts.getFirst() == null
                ? Optional.empty()
                : Optional.of(new Counts(Long.parseLong(counts.getFirst()), Long.parseLong(counts.getLast())));
    }

    void store(long user, Counts counts) {
        var fields = Map.of("following", "" + counts.following(), "followers", "" + counts.followers());
        pipeline(pipe -> {
            pipe.opsForHash().putAll(countsKey(user), fields);
            pipe.expire(countsKey(user), TTL);
        });
    }

    /** Updates what is cached, since deleting it would have a celebrity's list loaded again for each new follower. */
    void add(Table table, long user, Entry entry) {
        redis.execute(
                ADD,
                List.of(key(table, user), countsKey(user)),
                member(entry.user()),
                "" + entry.since(),
                table.toString(),
                "" + LIST_CAP);
    }

    private List<Object> pipeline(Consumer<StringRedisTemplate> commands) {
        return redis.executePipelined(new SessionCallback<@Nullable Object>() {
            @Override
            public <K, V> @Nullable Object execute(RedisOperations<K, V> sameTemplate) {
                commands.accept(redis);
                return null;
            }
        });
    }

    private static Optional<Probe> toProbe(List<Long> others, @Nullable List<?> scores) {
        if (scores == null || !(scores.getLast() instanceof Double end)) {
            return Optional.empty();
        }
        var found = new HashSet<Long>();
        for (int i = 0; i < others.size(); i++) {
            if (scores.get(i) != null) {
                found.add(others.get(i));
            }
        }
        return Optional.of(new Probe(found, end == WHOLE));
    }

    private static Object[] members(List<Long> users) {
        var members = new Object[users.size() + 1];
        for (int i = 0; i < users.size(); i++) {
            members[i] = member(users.get(i));
        }
        members[users.size()] = END;
        return members;
    }

    /** Redis orders equal scores by their members' text. */
    private static String member(long user) {
        return Strings.padStart(Long.toString(user), 19, '0');
    }

    private static String key(Table table, long user) {
        return table + ":" + user;
    }

    private static String countsKey(long user) {
        return "counts:" + user;
    }
}
