package dev.relation.neo4j;

import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalLong;

/** The relationships that the graph holds from one user to another, which need not be sound. */
final class Ties {
    /** The time of a relationship that is doubled or malformed. No true link has it, so a comparison finds it. */
    static final long DAMAGED = -1;

    private final Map<Tie, Long> times = new EnumMap<>(Tie.class);

    void add(Tie tie, long since) {
        times.merge(tie, since, (_, _) -> DAMAGED);
    }

    OptionalLong since(Tie tie) {
        Long since = times.get(tie);
        return since == null ? OptionalLong.empty() : OptionalLong.of(since);
    }

    Link toLink() {
        OptionalLong follow = since(Tie.FOLLOW);
        OptionalLong request = since(Tie.REQUEST);
        OptionalLong block = since(Tie.BLOCK);
        OptionalLong mute = since(Tie.MUTE);
        FollowState state = follow.isPresent()
                ? FollowState.FOLLOWING
                : request.isPresent() ? FollowState.REQUESTED : FollowState.NONE;
        long since = follow.isPresent() && request.isPresent() ? DAMAGED : follow.orElse(request.orElse(0));
        return new Link(state, since, block.isPresent(), block.orElse(0), mute.isPresent(), mute.orElse(0));
    }
}
