package dev.relation.neo4j;

import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import java.util.EnumMap;
import java.util.Map;

/** The relationships that the graph holds from one user to another, which need not be sound. */
final class Ties {
    /** The time of a relationship that is doubled or malformed. No true link has it, so a comparison finds it. */
    static final long DAMAGED = -1;

    private final Map<Tie, Long> times = new EnumMap<>(Tie.class);

    void add(Tie tie, long since) {
        times.merge(tie, since, (_, _) -> DAMAGED);
    }

    Link toLink() {
        boolean follows = times.containsKey(Tie.FOLLOW);
        boolean requests = times.containsKey(Tie.REQUEST);
        return new Link(
                follows ? FollowState.FOLLOWING : requests ? FollowState.REQUESTED : FollowState.NONE,
                follows && requests ? DAMAGED : since(follows ? Tie.FOLLOW : Tie.REQUEST),
                times.containsKey(Tie.BLOCK),
                since(Tie.BLOCK),
                times.containsKey(Tie.MUTE),
                since(Tie.MUTE));
    }

    private long since(Tie tie) {
        return times.getOrDefault(tie, 0L);
    }
}
