package dev.relation.core.edge;

import com.google.common.primitives.Bytes;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Two different users, in order. */
public record Pair(long from, long to) {
    private static final byte[] URL_NAMESPACE = HexFormat.of().parseHex("6ba7b8119dad11d180b400c04fd430c8");

    public Pair {
        if (from == to) {
            throw new RefusedException(Refusal.SELF, "A user cannot have a relation with themselves");
        }
    }

    /** The pair that has {@code user} at the given side of it. */
    public static Pair of(long user, Side side, long other) {
        return side == Side.OUT ? new Pair(user, other) : new Pair(other, user);
    }

    public Pair reversed() {
        return new Pair(to, from);
    }

    /** The user who has this pair on the given side. */
    public long owner(Side side) {
        return side == Side.OUT ? from : to;
    }

    public long other(Side side) {
        return side == Side.OUT ? to : from;
    }

    /** The name-based UUID, of version 3, for the URL {@code relation:FROM:TO}. */
    public UUID relationId() {
        byte[] name = ("relation:" + from + ":" + to).getBytes(StandardCharsets.US_ASCII);
        return UUID.nameUUIDFromBytes(Bytes.concat(URL_NAMESPACE, name));
    }

    /** Mixes the ids: the default hash of a record collides heavily on runs of neighbouring ones. */
    @Override
    public int hashCode() {
        return Long.hashCode(from * 0x9E3779B97F4A7C15L + to);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pair pair && pair.from == from && pair.to == to;
    }

    @Override
    public String toString() {
        return from + " -> " + to;
    }
}
