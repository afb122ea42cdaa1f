package dev.relation.core.consistency;

import java.util.List;

/** A mark for each path by which writes reach the data that one read needs. */
public record Progress(List<Mark> marks) {
    public boolean covers(Token token) {
        for (Mark mark : marks) {
            if (!mark.covers(token)) {
                return false;
            }
        }
        return true;
    }

    /** The data holds every write that was acknowledged before this time. */
    public long asOf() {
        long oldest = Long.MAX_VALUE;
        for (Mark mark : marks) {
            oldest = Math.min(oldest, mark.heartbeat());
        }
        return oldest;
    }
}
