package dev.relation.cdc.binlog;

import dev.relation.core.consistency.Mark;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.EdgeChange;
import dev.relation.core.lane.PersonChange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one source transaction did to the captured tables. GTIDs stay text, since few are ever looked at.
 *
 * @param id its GTID
 * @param gtids the set of all transactions up to and including this one
 * @param schema the statements that define the captured tables after it
 * @param heartbeat the latest heartbeat that it wrote, or 0
 * @param mirrored by source, where it put this shard's follower table; empty for one that is being rebuilt
 * @param lost the sides that it changed in a way that {@code changes} does not tell, by emptying a table or by writing
 *     more than {@link #MAX_ROWS} rows to it
 */
public record Transaction(
        String id,
        String gtids,
        List<String> schema,
        List<EdgeChange> changes,
        List<PersonChange> people,
        long heartbeat,
        Map<Integer, Optional<Mark>> mirrored,
        Set<Side> lost) {
    /** For the truth, and again for the follower table. A copy must be able to apply this many changes within its deadline. */
    public static final int MAX_ROWS = 20_000;

    public boolean isEmpty() {
        return size() == 0 && heartbeat == 0 && mirrored.isEmpty() && lost.isEmpty();
    }

    public int size() {
        return changes.size() + people.size();
    }
}
