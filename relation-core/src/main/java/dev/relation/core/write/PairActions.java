package dev.relation.core.write;

import dev.relation.core.edge.FollowState;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Store;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import dev.relation.core.write.rule.Rules;
import java.time.Duration;
import java.util.List;

/** Carries out a user's action, with whatever it takes on the other user's shard. */
public final class PairActions {
    private static final Duration COURTESY = Duration.ofMillis(200);

    private final EdgeWriter writer;
    private final Standings standings;
    private final Store mysql;

    public PairActions(EdgeWriter writer, Standings standings, Store mysql) {
        this.writer = writer;
        this.standings = standings;
        this.mysql = mysql;
    }

    public Written apply(PairCommand command) {
        return switch (command.action()) {
            case FOLLOW -> follow(command);
            case UNFOLLOW -> alone(command, new Change.End());
            case ACCEPT -> onFollower(command, new Change.Accept());
            case REMOVE_FOLLOWER -> onFollower(command, new Change.End());
            case BLOCK -> block(command, new Change.Block());
            case UNBLOCK -> block(command, new Change.Unblock());
            case MUTE -> alone(command, new Change.Mute());
            case UNMUTE -> alone(command, new Change.Unmute());
        };
    }

    private Written follow(PairCommand command) {
        Standing target = standings.of(command.edge().reversed());
        if (target.link().blocking() && command.message() == null) {
            throw Rules.blocked();
        }
        Outcome.Done done =
                write(command, target.link().blocking() ? new Change.Barred() : new Change.Follow(target.isPrivate()));
        return answer(command, done, done.edge().link(), target.link());
    }

    private Written onFollower(PairCommand command, Change change) {
        Link own = standings.of(command.edge().reversed()).link();
        Outcome.Done done = write(command, change);
        return answer(command, done, own, done.edge().link());
    }

    private Written block(PairCommand command, Change change) {
        Outcome.Done done = write(command, change);
        if (done.edge().marks().blockVersion() == 0) {
            return answer(command, done, done.edge().link(), opposite(command));
        }
        // Even when nothing changed: an earlier try may have died between the two shards.
        Outcome.Done noted = writer.write(Command.noteBlock(done.edge()));
        return answer(command, done, done.edge().link(), noted.edge().link()).with(noted.token());
    }

    private Written alone(PairCommand command, Change change) {
        Link opposite = opposite(command);
        Outcome.Done done = write(command, change);
        return answer(command, done, done.edge().link(), opposite);
    }

    /** Only the answer needs this, so the write must not depend on the other shard for it. */
    private Link opposite(PairCommand command) {
        Pair pair = command.edge().reversed();
        try {
            return standings.of(pair, COURTESY).link();
        } catch (RefusedException e) {
            Relationship mirrored = mysql.relationships(command.user(), List.of(command.other()))
                    .getFirst();
            FollowState state = mirrored.followedBy()
                    ? FollowState.FOLLOWING
                    : mirrored.requestedBy() ? FollowState.REQUESTED : FollowState.NONE;
            return Link.NONE.withState(state, 0).withBlocking(mirrored.blockedBy(), 0);
        }
    }

    private Outcome.Done write(PairCommand command, Change change) {
        return writer.write(new Command(command.edge(), change, command.ifVersion(), command.message()));
    }

    private static Written answer(PairCommand command, Outcome.Done done, Link out, Link in) {
        return new Written(
                done.changed(),
                Relationship.of(command.other(), out, in),
                done.edge().pair(),
                done.edge().version(),
                done.token());
    }
}
