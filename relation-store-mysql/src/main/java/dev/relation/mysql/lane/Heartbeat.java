package dev.relation.mysql.lane;

import dev.relation.mysql.mapper.LaneMapper;

/** This instance's row in the heartbeat table. */
public record Heartbeat(LaneMapper sql, String instance) {
    /** Writes the row in the caller's transaction, which thereby has a GTID that every lane passes on. */
    public void write() {
        sql.beat(instance, System.currentTimeMillis());
    }
}
