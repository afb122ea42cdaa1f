package dev.relation.drill.fault;

import com.google.common.collect.Iterables;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.RedisShape;
import dev.relation.stack.plan.Shape;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Deals faults from shuffled decks that hold each kind once, so that a long drill leaves none out. */
public record Schedule(Shape shape, boolean addsShard) {
    public static final String ADDED_SHARD = "mysql-2";

    /** On both sides of the breakers' 0.3 s, max-staleness, the stores' deadlines and the leases. */
    private static final List<Integer> FREEZES_MS = List.of(200, 900, 1700, 3000, 4500, 7500);

    /** Starting again adds seconds to these. */
    private static final List<Integer> DEATHS_MS = List.of(0, 0, 1000, 3500);

    /** Longer than a lease or a Sentinel failover, so that the member comes back to find its place taken. */
    private static final List<Integer> ABSENCES_MS = List.of(4500, 7500);

    /** How many faults there are in a deck. */
    public int kinds() {
        return deck(new Random(0)).size();
    }

    /** The faults of a seed. If any words are given, only those whose name holds one of them. */
    public List<Fault> deal(long seed, int count, List<String> only) {
        var random = new Random(seed);
        List<Fault> faults = new ArrayList<>();
        while (faults.size() < count) {
            List<Fault> deck = deck(random);
            deck.removeIf(fault -> !only.isEmpty() && only.stream().noneMatch(fault.name()::contains));
            if (deck.isEmpty()) {
                throw new IllegalArgumentException("no fault is named like " + String.join(" or ", only)
                        + "; there are "
                        + deck(random).stream().map(Fault::name).sorted().toList());
            }
            faults.addAll(deck);
        }
        return List.copyOf(faults.subList(0, count));
    }

    private List<Fault> deck(Random random) {
        List<Fault> deck = new ArrayList<>();
        List<String> servers = names("server", shape.instances());
        List<String> shards = addsShard ? List.of("mysql-0", "mysql-1", ADDED_SHARD) : List.of("mysql-0", "mysql-1");
        List<String> extras = shape.extras().stream().map(Extra::member).toList();
        for (String member : Iterables.concat(redisNodes(), List.of("neo4j"), shards, servers, extras)) {
            boolean failsOver = member.equals(Fault.REDIS_PRIMARY);
            boolean isTakenOver = servers.size() > 1 && servers.contains(member);
            deck.add(new Fault(Fault.Kind.KILL, member, oneOf(failsOver ? ABSENCES_MS : DEATHS_MS, random)));
            deck.add(new Fault(
                    Fault.Kind.FREEZE, member, oneOf(failsOver || isTakenOver ? ABSENCES_MS : FREEZES_MS, random)));
        }
        for (String copy : List.of("redis", "neo4j")) {
            deck.add(new Fault(Fault.Kind.WIPE, copy, Duration.ZERO));
            deck.add(new Fault(Fault.Kind.RESTORE, copy, Duration.ZERO));
        }
        for (String copy : List.of("follower", "redis", "neo4j")) {
            deck.add(new Fault(Fault.Kind.REBUILD, copy, Duration.ZERO));
        }
        servers.forEach(server -> deck.add(new Fault(Fault.Kind.STOP, server, Duration.ZERO)));
        if (shape.replica()) {
            deck.add(new Fault(Fault.Kind.PROMOTE, "mysql-0", Duration.ZERO));
        }
        if (shape.has(Extra.KAFKA)) {
            deck.add(new Fault(Fault.Kind.REWIND, "commands", Duration.ZERO));
        }
        if (shape.has(Extra.SEARCH)) {
            deck.add(new Fault(Fault.Kind.WIPE, Extra.SEARCH.member(), Duration.ZERO));
        }
        Collections.shuffle(deck, random);
        return deck;
    }

    private List<String> redisNodes() {
        return shape.redis() == RedisShape.SENTINEL
                ? List.of(Fault.REDIS_PRIMARY)
                : names("redis", shape.redis().nodes());
    }

    private static List<String> names(String kind, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> Shape.name(kind, index))
                .toList();
    }

    private static Duration oneOf(List<Integer> millis, Random random) {
        return Duration.ofMillis(millis.get(random.nextInt(millis.size())));
    }
}
