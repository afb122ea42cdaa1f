package dev.relation.kafka.events;

import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import java.util.List;
import java.util.OptionalLong;

/** What can happen to a relation. */
enum Transition {
    UNFOLLOWED,
    /** The request was cancelled or rejected. */
    UNREQUESTED,
    UNBLOCKED,
    UNMUTED,
    FOLLOWED,
    REQUESTED,
    BLOCKED,
    MUTED;

    private static final List<Transition> ALL = List.of(values());

    /** What ends comes before what begins. A write that leaves the link as it was has none. */
    static List<Transition> between(Link before, Link after) {
        return ALL.stream()
                .filter(transition -> transition.happens(before, after))
                .toList();
    }

    /** When the relation began, if this begins one. */
    OptionalLong since(Link after) {
        return switch (this) {
            case FOLLOWED, REQUESTED -> OptionalLong.of(after.since());
            case BLOCKED -> OptionalLong.of(after.blockingSince());
            case MUTED -> OptionalLong.of(after.mutingSince());
            default -> OptionalLong.empty();
        };
    }

    private boolean happens(Link before, Link after) {
        return switch (this) {
            case UNFOLLOWED -> before.following() && !after.following();
            case UNREQUESTED -> before.requested() && after.state() == FollowState.NONE;
            case UNBLOCKED -> before.blocking() && !after.blocking();
            case UNMUTED -> before.muting() && !after.muting();
            case FOLLOWED -> !before.following() && after.following();
            case REQUESTED -> !before.requested() && after.requested();
            case BLOCKED -> !before.blocking() && after.blocking();
            case MUTED -> !before.muting() && after.muting();
        };
    }
}
