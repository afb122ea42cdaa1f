package dev.relation.redis;

import com.google.common.base.Suppliers;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.Partitions;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** How this instance believes the slots to be divided among nodes. A wrong belief costs refusals, and nothing else. */
final class Topology {
    private static final Duration VIEW_LIFE = Duration.ofMillis(250);

    /** One division, which gives each slot to exactly one node. */
    record View(List<Node> nodes, List<Node> bySlot) {
        Node nodeOf(long user) {
            return nodes.size() == 1 ? nodes.getFirst() : bySlot.get(Keys.slotOf(user));
        }
    }

    private final Supplier<View> view;
    private final boolean isSingle;

    /** Kept from one view to the next, for their breakers. */
    private volatile Map<BitSet, Node> known = Map.of();

    Topology(Connection connection) {
        isSingle = connection.isSingle();
        view = connection.isCluster()
                ? Suppliers.memoizeWithExpiration(() -> divide(connection.partitions()), VIEW_LIFE)
                : Suppliers.ofInstance(whole());
    }

    /** Refuses until a cluster has been reached. */
    View view() {
        return view.get();
    }

    /** The nodes of the latest view. Asks no server. */
    Collection<Node> lastSeen() {
        return known.values();
    }

    /** Whether there is only one server, which no lane passes by and none other replaces while it runs. */
    boolean isSingle() {
        return isSingle;
    }

    private View whole() {
        var all = new BitSet();
        all.set(0, SlotHash.SLOT_COUNT);
        known = Map.of(all, new Node(all));
        return new View(List.copyOf(known.values()), List.of());
    }

    /** The slots that nobody serves make a node too, which never answers. */
    private synchronized View divide(Partitions partitions) {
        Map<String, BitSet> byPrimary = new HashMap<>();
        for (int slot = 0; slot < SlotHash.SLOT_COUNT; slot++) {
            RedisClusterNode primary = partitions.getMasterBySlot(slot);
            byPrimary
                    .computeIfAbsent(primary == null ? "" : primary.getNodeId(), _ -> new BitSet())
                    .set(slot);
        }
        Map<BitSet, Node> nodes = new HashMap<>();
        Node[] bySlot = new Node[SlotHash.SLOT_COUNT];
        for (BitSet slots : byPrimary.values()) {
            Node node = known.containsKey(slots) ? known.get(slots) : new Node(slots);
            nodes.put(slots, node);
            slots.stream().forEach(slot -> bySlot[slot] = node);
        }
        known = nodes;
        return new View(List.copyOf(nodes.values()), List.of(bySlot));
    }
}
