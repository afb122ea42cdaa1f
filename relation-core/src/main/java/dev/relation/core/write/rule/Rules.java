package dev.relation.core.write.rule;

import dev.relation.core.edge.Edge;
import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.RelationKind;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import java.util.OptionalLong;

/** The rules, under which a user has at most {@code followLimit} follows and pending requests. */
public record Rules(int followLimit) {
    /**
     * The state after the command. Its edge has a new version exactly if there is something to write.
     *
     * @throws RefusedException if the command is not allowed
     */
    public State apply(State state, Command command, long now) {
        Edge edge = state.edge();
        if (command.ifVersion().orElse(edge.version()) != edge.version()) {
            throw new RefusedException(Refusal.VERSION_CONFLICT, "The relation is now at version " + edge.version());
        }
        Link link = edge.link();
        return switch (command.change()) {
            case Change.Follow(boolean targetIsPrivate) -> follow(alive(state), targetIsPrivate, now);
            case Change.Barred() -> throw blocked();
            case Change.End() -> undo(state, RelationKind.FOLLOW, link.ended());
            case Change.Accept _ -> accept(alive(state), now);
            case Change.Block() -> block(alive(state), now);
            case Change.Unblock() -> undo(state, RelationKind.BLOCK, link.withBlocking(false, now));
            case Change.Mute() -> with(alive(state), link.withMuting(true, now));
            case Change.Unmute() -> undo(state, RelationKind.MUTE, link.withMuting(false, now));
            case Change.NoteBlock(Edge opposite) -> noteBlock(state, opposite);
            case Change.RecallBlock recall -> recallBlock(state, recall);
            case Change.Import(RelationKind kind, OptionalLong since) -> bringIn(state, kind, since.orElse(now));
            case Change.Erase() -> with(state, Link.NONE, Marks.NONE);
            case Change.Touch() -> written(state, link, edge.marks());
        };
    }

    public static RefusedException blocked() {
        return new RefusedException(Refusal.BLOCKED, "One of these users blocks the other");
    }

    public static RefusedException erased() {
        return new RefusedException(Refusal.ERASED, "The account has been erased");
    }

    private State follow(State state, boolean targetIsPrivate, long now) {
        Link link = state.edge().link();
        if (link.blocking() || state.edge().marks().blockedBy()) {
            throw blocked();
        }
        if (link.following()) {
            return state;
        }
        if (!link.requested() && state.account().following() + state.account().requested() >= followLimit) {
            throw new RefusedException(
                    Refusal.FOLLOW_LIMIT, "A user can follow, or ask to follow, at most " + followLimit + " others");
        }
        return with(state, link.withState(targetIsPrivate ? FollowState.REQUESTED : FollowState.FOLLOWING, now));
    }

    private static State accept(State state, long now) {
        Link link = state.edge().link();
        if (link.state() == FollowState.NONE) {
            throw new RefusedException(Refusal.NO_REQUEST, "There is no request to accept");
        }
        return with(state, link.withState(FollowState.FOLLOWING, now));
    }

    private static State block(State state, long now) {
        Link link = state.edge().link();
        Marks marks = state.edge().marks();
        if (link.blocking()) {
            return state;
        }
        long version = state.account().sequence() + 1;
        return written(state, link.ended().withBlocking(true, now), marks.withBlockAt(version));
    }

    private static State noteBlock(State state, Edge opposite) {
        Link link = state.edge().link();
        Marks marks = state.edge().marks();
        boolean blockedBy = opposite.link().blocking();
        // A block ends the follow even if its unblock is all that gets here.
        boolean newBlock = opposite.marks().blockVersion() > marks.blockedByVersion();
        boolean isNews = opposite.version() > marks.blockedByVersion() && (newBlock || blockedBy != marks.blockedBy());
        if (!isNews) {
            return state;
        }
        if (state.erased()) {
            // The erasure may not have reached this follow yet. A mark would outlast it.
            return newBlock ? with(state, link.ended()) : state;
        }
        return written(state, newBlock ? link.ended() : link, marks.withBlockedBy(blockedBy, opposite.version()));
    }

    private static State recallBlock(State state, Change.RecallBlock recall) {
        Edge edge = state.edge();
        if (state.erased() || !recall.changes(edge)) {
            return state;
        }
        boolean blockedBy = recall.opposite().link().blocking();
        return written(
                state,
                blockedBy ? edge.link().ended() : edge.link(),
                edge.marks().withBlockedBy(blockedBy, recall.opposite().version()));
    }

    /** Leaves its mark even where there was nothing to end: the relation may be in an import that has yet to come. */
    private static State undo(State state, RelationKind kind, Link link) {
        Marks marks = state.edge().marks();
        return with(state, link, state.erased() ? marks : marks.withUndone(kind));
    }

    private static State bringIn(State state, RelationKind kind, long since) {
        Link link = state.edge().link();
        Marks marks = state.edge().marks();
        if (state.erased() || marks.hasUndone(kind) || kind.isMetBy(link)) {
            return state;
        }
        return switch (kind) {
            case FOLLOW -> marks.hasHadBlock() ? state : with(state, link.withState(FollowState.FOLLOWING, since));
            case REQUEST -> marks.hasHadBlock() ? state : with(state, link.withState(FollowState.REQUESTED, since));
            case BLOCK -> block(state, since);
            case MUTE -> with(state, link.withMuting(true, since));
        };
    }

    private static State alive(State state) {
        if (state.erased()) {
            throw erased();
        }
        return state;
    }

    private static State with(State state, Link link) {
        return with(state, link, state.edge().marks());
    }

    private static State with(State state, Link link, Marks marks) {
        boolean same =
                link.equals(state.edge().link()) && marks.equals(state.edge().marks());
        return same ? state : written(state, link, marks);
    }

    private static State written(State state, Link link, Marks marks) {
        Account account = state.account().after(state.edge().link(), link);
        return new State(account, new Edge(state.edge().pair(), account.sequence(), link, marks), state.erased());
    }
}
