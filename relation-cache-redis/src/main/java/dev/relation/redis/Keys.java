package dev.relation.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Longs;
import dev.relation.core.edge.Half;
import dev.relation.core.edge.Side;
import io.lettuce.core.cluster.SlotHash;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The three keys of each side of a user. The id is their hash tag, so a cluster keeps a user's keys together. */
final class Keys {
    private static final String PREFIX = "relation:{";
    private static final Pattern ENTRY = Pattern.compile(Pattern.quote(PREFIX) + "(\\d+)}:(out|in):(?:list|head)");

    /** Matches every key, in the syntax of SCAN. */
    static final String ALL = PREFIX + "*";

    private Keys() {}

    /** The newest follows. */
    static byte[] list(Half half) {
        return key(half, "list");
    }

    /** The count, and the pairs that were asked for. */
    static byte[] head(Half half) {
        return key(half, "head");
    }

    /** The changes that arrive during fills. */
    static byte[] log(Half half) {
        return key(half, "log");
    }

    /** Never written. It routes a script that needs no key to the user's node. */
    static byte[] beside(long user) {
        return Wire.text(PREFIX + user + "}");
    }

    /** The slot of the user's keys in a Redis Cluster. */
    static int slotOf(long user) {
        return SlotHash.getSlot(Wire.number(user));
    }

    /** The half whose list or head this is. */
    static Optional<Half> halfOf(byte[] key) {
        Matcher parts = ENTRY.matcher(new String(key, US_ASCII));
        return Optional.ofNullable(parts.matches() ? Longs.tryParse(parts.group(1)) : null)
                .map(user -> new Half(user, parts.group(2).equals("out") ? Side.OUT : Side.IN));
    }

    private static byte[] key(Half half, String part) {
        return Wire.text(PREFIX + half.user() + (half.side() == Side.OUT ? "}:out:" : "}:in:") + part);
    }
}
