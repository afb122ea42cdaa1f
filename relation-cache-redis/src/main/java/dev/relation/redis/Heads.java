package dev.relation.redis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Snapshots.Head;
import dev.relation.core.store.Snapshots.Links;
import dev.relation.core.store.count.Counts;
import dev.relation.redis.Lookup.Hit;
import dev.relation.redis.Lookup.Miss;
import dev.relation.redis.Script.Call;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Reads counts and pairs from the Hashes, and fills them. */
record Heads(Scripts scripts, Fills fills, Routes routes, Snapshots snapshots, RedisSettings settings) {
    private static final List<Side> SIDES = List.of(Side.OUT, Side.IN);

    // The parts of one side's reply.
    private static final int COUNT = 0;
    private static final int FLAGS = 1;
    private static final int MARKER = 2;

    private record WantedCounts(Set<Half> halves) {}

    private record WantedLinks(long user, Map<Side, List<Long>> others) {}

    /** The users share a shard. If any of their nodes is away, all are refused. */
    List<Counts> counts(List<Long> users) {
        return fills.read(() -> lookForCounts(users));
    }

    List<Relationship> relationships(long user, List<Long> others) {
        return fills.read(() -> lookForLinks(user, others));
    }

    private Lookup<List<Counts>> lookForCounts(List<Long> users) {
        Map<Long, Route> byUser = Maps.toMap(users, routes::require);
        List<Reply> replies = scripts.runAll(users.stream()
                .map(user -> read(user, requireNonNull(byUser.get(user)), List.of()))
                .toList());
        Map<Half, Long> cached = new HashMap<>();
        Map<Half, byte[]> markers = new HashMap<>();
        for (int i = 0; i < users.size(); i++) {
            for (Side side : SIDES) {
                Half half = new Half(users.get(i), side);
                Reply found = sideOf(replies.get(i), side);
                if (found.bytes(MARKER).length == 0) {
                    cached.put(half, found.number(COUNT));
                } else {
                    markers.put(half, found.bytes(MARKER));
                }
            }
        }
        Function<Map<Half, Long>, List<Counts>> answer = loaded -> {
            cached.putAll(loaded);
            return users.stream()
                    .map(user -> new Counts(
                            user,
                            requireNonNull(cached.get(new Half(user, Side.OUT))),
                            requireNonNull(cached.get(new Half(user, Side.IN)))))
                    .toList();
        };
        return markers.isEmpty()
                ? new Hit<>(answer.apply(Map.of()))
                : new Miss<>(new WantedCounts(markers.keySet()), () -> fillCounts(byUser, markers), answer);
    }

    private Map<Half, Long> fillCounts(Map<Long, Route> byUser, Map<Half, byte[]> markers) {
        Map<Half, Long> counts = new HashMap<>();
        List<Call> stores = new ArrayList<>();
        for (Side side : SIDES) {
            List<Long> users = markers.keySet().stream()
                    .filter(half -> half.side() == side)
                    .map(Half::user)
                    .toList();
            if (!users.isEmpty()) {
                snapshots.heads(users, side).forEach((user, head) -> {
                    Half half = new Half(user, side);
                    counts.put(half, head.count());
                    Route route = requireNonNull(byUser.get(user));
                    stores.add(store(half, route, requireNonNull(markers.get(half)), head, Map.of()));
                });
            }
        }
        scripts.offer(stores);
        return counts;
    }

    private Lookup<List<Relationship>> lookForLinks(long user, List<Long> others) {
        Route route = routes.require(user);
        Reply reply = scripts.run(read(user, route, others));
        Map<Side, List<Long>> missing = new EnumMap<>(Side.class);
        for (Side side : SIDES) {
            byte[] flags = sideOf(reply, side).bytes(FLAGS);
            for (int i = 0; i < flags.length; i++) {
                if (flags[i] == Wire.UNKNOWN) {
                    missing.computeIfAbsent(side, _ -> new ArrayList<>()).add(others.get(i));
                }
            }
        }
        Function<Map<Side, Map<Long, Link>>, List<Relationship>> answer = loaded -> {
            List<Link> out = links(others, reply, loaded, Side.OUT);
            List<Link> in = links(others, reply, loaded, Side.IN);
            List<Relationship> relationships = new ArrayList<>(others.size());
            for (int i = 0; i < others.size(); i++) {
                relationships.add(Relationship.of(others.get(i), out.get(i), in.get(i)));
            }
            return relationships;
        };
        return missing.isEmpty()
                ? new Hit<>(answer.apply(Map.of()))
                : new Miss<>(new WantedLinks(user, missing), () -> fillLinks(user, route, reply, missing), answer);
    }

    private static List<Link> links(List<Long> others, Reply reply, Map<Side, Map<Long, Link>> loaded, Side side) {
        byte[] flags = sideOf(reply, side).bytes(FLAGS);
        Map<Long, Link> rest = loaded.getOrDefault(side, Map.of());
        List<Link> links = new ArrayList<>(flags.length);
        for (int i = 0; i < flags.length; i++) {
            links.add(flags[i] == Wire.UNKNOWN ? requireNonNull(rest.get(others.get(i))) : Link.ofFlags(flags[i]));
        }
        return links;
    }

    private Map<Side, Map<Long, Link>> fillLinks(long user, Route route, Reply reply, Map<Side, List<Long>> missing) {
        Map<Side, Map<Long, Link>> loaded = new EnumMap<>(Side.class);
        List<Call> stores = new ArrayList<>();
        missing.forEach((side, others) -> {
            Links found = snapshots.links(user, side, Set.copyOf(others));
            Map<Long, Link> links = new HashMap<>();
            others.forEach(other -> links.put(other, found.byOther().getOrDefault(other, Link.NONE)));
            loaded.put(side, links);
            stores.add(store(new Half(user, side), route, sideOf(reply, side).bytes(MARKER), found.head(), links));
        });
        scripts.offer(stores);
        return loaded;
    }

    private static Call read(long user, Route route, List<Long> others) {
        Half out = new Half(user, Side.OUT);
        Half in = new Half(user, Side.IN);
        List<byte[]> arguments = Lists.transform(others, Longs::toByteArray);
        return Script.READ_HEADS.call(
                route, List.of(Keys.head(out), Keys.log(out), Keys.head(in), Keys.log(in)), arguments);
    }

    private static Reply sideOf(Reply reply, Side side) {
        return reply.table(side == Side.OUT ? 0 : 1);
    }

    private Call store(Half half, Route route, byte[] marker, Head head, Map<Long, Link> links) {
        List<byte[]> arguments = new ArrayList<>(List.of(
                marker,
                Wire.number(settings.jitteredTtlMillis()),
                Wire.number(head.sequence()),
                Wire.number(head.count())));
        links.forEach((other, link) -> {
            arguments.add(Longs.toByteArray(other));
            arguments.add(new byte[] {link.flags()});
        });
        return Script.STORE_HEAD.call(route, List.of(Keys.head(half), Keys.log(half)), arguments);
    }
}
