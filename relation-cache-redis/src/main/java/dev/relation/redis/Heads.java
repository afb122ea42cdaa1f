package dev.relation.redis;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.relation.core.count.Counts;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Snapshots.Head;
import dev.relation.core.store.Snapshots.Links;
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
record Heads(Scripts scripts, Fills fills, Epochs epochs, Snapshots snapshots, RedisSettings settings) {
    private static final List<Side> SIDES = List.of(Side.OUT, Side.IN);

    // The parts of one side's reply.
    private static final int COUNT = 0;
    private static final int FLAGS = 1;
    private static final int MARKER = 2;

    private record WantedCounts(Set<Half> halves) {}

    private record WantedLinks(long user, Map<Side, List<Long>> others) {}

    /** The users share a shard. */
    List<Counts> counts(List<Long> users) {
        return fills.read(() -> lookForCounts(users));
    }

    List<Relationship> relationships(long user, List<Long> others) {
        return fills.read(() -> lookForLinks(user, others));
    }

    private Lookup<List<Counts>> lookForCounts(List<Long> users) {
        byte[] epoch = epochs.require(users.getFirst());
        List<Reply> replies = scripts.runAll(
                users.stream().map(user -> read(user, epoch, List.of())).toList());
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
                : new Miss<>(new WantedCounts(markers.keySet()), () -> fillCounts(epoch, markers), answer);
    }

    private Map<Half, Long> fillCounts(byte[] epoch, Map<Half, byte[]> markers) {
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
                    stores.add(store(half, epoch, requireNonNull(markers.get(half)), head, Map.of()));
                });
            }
        }
        scripts.offer(stores);
        return counts;
    }

    private Lookup<List<Relationship>> lookForLinks(long user, List<Long> others) {
        byte[] epoch = epochs.require(user);
        Reply reply = scripts.run(read(user, epoch, others));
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
                : new Miss<>(new WantedLinks(user, missing), () -> fillLinks(user, epoch, reply, missing), answer);
    }

    private static List<Link> links(List<Long> others, Reply reply, Map<Side, Map<Long, Link>> loaded, Side side) {
        byte[] flags = sideOf(reply, side).bytes(FLAGS);
        Map<Long, Link> rest = loaded.getOrDefault(side, Map.of());
        List<Link> links = new ArrayList<>(flags.length);
        for (int i = 0; i < flags.length; i++) {
            links.add(flags[i] == Wire.UNKNOWN ? requireNonNull(rest.get(others.get(i))) : Wire.link(flags[i]));
        }
        return links;
    }

    private Map<Side, Map<Long, Link>> fillLinks(long user, byte[] epoch, Reply reply, Map<Side, List<Long>> missing) {
        Map<Side, Map<Long, Link>> loaded = new EnumMap<>(Side.class);
        List<Call> stores = new ArrayList<>();
        missing.forEach((side, others) -> {
            Links found = snapshots.links(user, side, Set.copyOf(others));
            Map<Long, Link> links = new HashMap<>();
            others.forEach(other -> links.put(other, found.byOther().getOrDefault(other, Link.NONE)));
            loaded.put(side, links);
            stores.add(store(new Half(user, side), epoch, sideOf(reply, side).bytes(MARKER), found.head(), links));
        });
        scripts.offer(stores);
        return loaded;
    }

    private static Call read(long user, byte[] epoch, List<Long> others) {
        Half out = new Half(user, Side.OUT);
        Half in = new Half(user, Side.IN);
        List<byte[]> arguments = new ArrayList<>(1 + others.size());
        arguments.add(epoch);
        others.forEach(other -> arguments.add(Longs.toByteArray(other)));
        return Script.READ_HEADS.call(List.of(out.head(), out.log(), in.head(), in.log()), arguments);
    }

    private static Reply sideOf(Reply reply, Side side) {
        return reply.table(side == Side.OUT ? 0 : 1);
    }

    private Call store(Half half, byte[] epoch, byte[] marker, Head head, Map<Long, Link> links) {
        List<byte[]> arguments = new ArrayList<>(List.of(
                epoch,
                marker,
                Wire.number(settings.jitteredTtlMillis()),
                Wire.number(head.sequence()),
                Wire.number(head.count())));
        links.forEach((other, link) -> {
            arguments.add(Longs.toByteArray(other));
            arguments.add(new byte[] {Wire.flags(link)});
        });
        return Script.STORE_HEAD.call(List.of(half.head(), half.log()), arguments);
    }
}
