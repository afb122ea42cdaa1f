package dev.relation.core.consistency;

/**
 * How much of one shard's binlog a copy holds.
 *
 * @param heartbeat the copy holds every write that the shard acknowledged before this time
 */
public record Mark(int source, GtidSet gtids, long heartbeat) {
    public boolean covers(Token token) {
        for (Gtid point : token.points()) {
            if (point.shard() == source && !gtids.contains(point)) {
                return false;
            }
        }
        return true;
    }
}
