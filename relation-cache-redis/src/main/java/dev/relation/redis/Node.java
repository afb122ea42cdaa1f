package dev.relation.redis;

import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.relation.core.guard.Futures;
import dev.relation.core.guard.Guard;
import io.lettuce.core.cluster.SlotHash;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * A set of Redis's slots that one primary serves, whichever server that is at present. Outside a cluster, one node has
 * all slots.
 */
final class Node {
    private static final int MAX_READS = 1024;
    private static final int MAX_BACKGROUND_CALLS = 64;
    private static final Duration PATIENCE = Duration.ofMillis(100);
    private static final Duration LONGEST_QUESTION = Duration.ofSeconds(30);

    private final String name;
    private final List<byte[]> anyKey;
    private final Guard reads;
    private final Guard background;

    Node(BitSet slots) {
        name = Hashing.farmHashFingerprint64().hashBytes(slots.toByteArray()).toString();
        anyKey = List.of(Keys.beside(LongStream.iterate(0, user -> user + 1)
                .filter(user -> slots.get(Keys.slotOf(user)))
                .findFirst()
                .orElseThrow()));
        String title =
                slots.cardinality() == SlotHash.SLOT_COUNT ? "Redis" : "Redis's node for slot " + slots.nextSetBit(0);
        reads = new Guard(title, MAX_READS, PATIENCE);
        background = new Guard(title, MAX_BACKGROUND_CALLS, PATIENCE);
    }

    /** Asks the nodes side by side, so that the slowest alone sets the time. The question must have a deadline. */
    static <T> Map<Node, T> askAll(Collection<Node> nodes, Function<Node, T> question) {
        if (nodes.size() == 1) {
            return Maps.toMap(nodes, question::apply);
        }
        Map<Node, Future<T>> asked = Maps.toMap(nodes, node -> Futures.start(() -> question.apply(node)));
        return Map.copyOf(Maps.transformValues(asked, answer -> Futures.await(answer, LONGEST_QUESTION, "Redis")));
    }

    /** Depends on the slots alone, so two instances that use a name mean the same keys. */
    String name() {
        return name;
    }

    /** The keys of a script that needs none, and is to run on this node. */
    List<byte[]> anyKey() {
        return anyKey;
    }

    Guard reads() {
        return reads;
    }

    /** For lanes and audits, so that a flood of reads never keeps them out. */
    Guard background() {
        return background;
    }
}
