package dev.relation.core.read.suggest;

import dev.relation.core.edge.Link;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What suggestions ask of MySQL itself, on connections that no write or other read waits for. */
public interface Prospects {
    record Followed(long user, long followers) {}

    /** The user's present links with some others. Those that are {@link Link#NONE} may be left out. */
    Map<Long, Link> links(long user, List<Long> others);

    /** Those of the others who block the user or are erased, and the private ones too unless the user follows them all. */
    Set<Long> closedTo(long user, List<Long> others, boolean areFollowed);

    /** Scans the shard's follower counts for the highest. While slots move, some may be of users that it does not own. */
    List<Followed> mostFollowed(int shard, int limit);
}
