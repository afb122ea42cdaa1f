package dev.relation.core.consistency;

/**
 * How much of one shard's binlog a copy holds.
 *
 * @param heartbeat the copy holds every write that the shard acknowledged before this time
 */
public record Mark(int source, GtidSet gtids, long heartbeat) {
    /** For a mark that limits only the age of a read. */
    public static final int NO_SOURCE = Integer.MIN_VALUE;

    public boolean covers(Token token) {
        for (Gtid point : token.points()) {
            if (point.shard() == source && !gtids.contains(point)) {
                return false;
            }
        }
        return true;
    }
}
