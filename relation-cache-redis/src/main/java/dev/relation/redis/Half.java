package dev.relation.redis;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Longs;
import dev.relation.core.edge.Side;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One side of one user, and its three keys. The id is their hash tag, so a cluster keeps a user's keys together. */
record Half(long user, Side side) {
    private static final String PREFIX = "relation:{";
    private static final Pattern ENTRY = Pattern.compile(Pattern.quote(PREFIX) + "(\\d+)}:(out|in):(?:list|head)");

    /** Matches every key, in the syntax of SCAN. */
    static final String ALL_KEYS = PREFIX + "*";

    /** The half whose list or head this is. */
    static Optional<Half> ofKey(byte[] key) {
        Matcher parts = ENTRY.matcher(new String(key, US_ASCII));
        return Optional.ofNullable(parts.matches() ? Longs.tryParse(parts.group(1)) : null)
                .map(user -> new Half(user, parts.group(2).equals("out") ? Side.OUT : Side.IN));
    }

    /** The newest follows. */
    byte[] list() {
        return key("list");
    }

    /** The count, and the pairs that were asked for. */
    byte[] head() {
        return key("head");
    }

    /** The changes that arrive during fills. */
    byte[] log() {
        return key("log");
    }

    private byte[] key(String part) {
        return Wire.text(PREFIX + user + (side == Side.OUT ? "}:out:" : "}:in:") + part);
    }

    @Override
    public String toString() {
        return (side == Side.OUT ? "following of " : "followers of ") + user;
    }
}
