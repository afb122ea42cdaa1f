package dev.relation.core.consistency;

import com.google.common.collect.Iterables;
import dev.relation.core.refusal.RefusedException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stands for some writes: for each shard written, a transaction at or after their commit. */
public record Token(List<Gtid> points) {
    public static final Token NONE = new Token(List.of());

    /** The most that a caller may send. */
    public static final int MAX_POINTS = 256;

    private static final byte FORMAT = 1;
    private static final int POINT_BYTES = Short.BYTES + 3 * Long.BYTES;

    public static Token of(Gtid point) {
        return new Token(List.of(point));
    }

    /** Reads what {@link #encode()} wrote. No text is no token. */
    public static Token parse(@Nullable String text) {
        if (text == null || text.isEmpty()) {
            return NONE;
        }
        ByteBuffer bytes;
        try {
            bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
        } catch (IllegalArgumentException e) {
            throw badToken();
        }
        if (bytes.remaining() % POINT_BYTES != 1
                || bytes.get() != FORMAT
                || bytes.remaining() > MAX_POINTS * POINT_BYTES) {
            throw badToken();
        }
        List<Gtid> points = new ArrayList<>();
        while (bytes.hasRemaining()) {
            points.add(new Gtid(bytes.getShort(), new UUID(bytes.getLong(), bytes.getLong()), bytes.getLong()));
        }
        return new Token(List.copyOf(points));
    }

    /** A token for the writes of both. */
    public Token and(Token other) {
        if (points.isEmpty() || other.points.isEmpty()) {
            return points.isEmpty() ? other : this;
        }
        return of(Iterables.concat(points, other.points));
    }

    /** Keeps the latest point in each binlog. */
    public static Token of(Iterable<Gtid> points) {
        record Binlog(int shard, UUID server) {}
        Map<Binlog, Gtid> latest = new LinkedHashMap<>();
        for (Gtid point : points) {
            latest.merge(new Binlog(point.shard(), point.server()), point, (a, b) -> a.number() > b.number() ? a : b);
        }
        return new Token(List.copyOf(latest.values()));
    }

    public String encode() {
        ByteBuffer bytes = ByteBuffer.allocate(1 + points.size() * POINT_BYTES).put(FORMAT);
        for (Gtid point : points) {
            bytes.putShort((short) point.shard())
                    .putLong(point.server().getMostSignificantBits())
                    .putLong(point.server().getLeastSignificantBits())
                    .putLong(point.number());
        }
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }

    private static RefusedException badToken() {
        return RefusedException.invalid("Relation-Token", "is not one that this service gave out");
    }
}
