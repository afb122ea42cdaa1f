package dev.relation.core.consistency;

import java.util.UUID;

/** One transaction in the binlog of a shard. */
public record Gtid(int shard, UUID server, long number) {
    /** Reads MySQL's {@code uuid:number}. */
    public static Gtid parse(int shard, String text) {
        int colon = text.indexOf(':');
        return new Gtid(shard, UUID.fromString(text.substring(0, colon)), Long.parseLong(text.substring(colon + 1)));
    }

    /** As MySQL writes it. */
    @Override
    public String toString() {
        return server + ":" + number;
    }
}
