package dev.relation.server.observe;

import io.micrometer.core.instrument.Tags;

/** The metrics that are sampled in the background. Those whose name ends in {@code total} only ever rise. */
enum Metric {
    STORE_UP("Whether the store answers this instance"),
    STORE_FAILURES_TOTAL("Calls to the store that got no answer"),
    BREAKER_OPEN("Whether calls to the store are held back"),
    LANE_STATE("1 for the state that the lane is in"),
    LANE_LAG_SECONDS("The age of the last heartbeat that the copy is known to hold"),
    LEASE_HELD("Whether this instance runs the shard's lanes and jobs"),
    BINLOG_HEADROOM_SECONDS("The least time until the binlog expires under the slowest lane"),
    DRIFT_CHECKED_TOTAL("Keys that were compared with the truth"),
    DRIFT_FOUND_TOTAL("Keys that differed from the truth, and not through lag"),
    DRIFT_REPAIRED_TOTAL("Keys that were mended"),
    REBUILDS_TOTAL("Rebuilds that a lane began"),
    JOBS_PENDING("Stored jobs"),
    JOBS_OLDEST_SECONDS("For how long this instance has seen the oldest stored job"),
    USERS("Users with a follow either way"),
    FOLLOWS("Follows");

    /** The value of one series. */
    record Sample(Metric metric, Tags tags, double value) {}

    private final String description;

    Metric(String description) {
        this.description = description;
    }

    String description() {
        return description;
    }

    Sample of(double value, String... tags) {
        return new Sample(this, Tags.of(tags), value);
    }

    Sample of(boolean value, String... tags) {
        return of(value ? 1 : 0, tags);
    }
}
