package dev.relation.core.access;

import dev.relation.core.edge.Pair;
import dev.relation.core.paging.ListKind;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.write.Standing;
import dev.relation.core.write.Standings;

/** The access rules. Each decision is read from the truth, so no stale copy grants anything. */
public final class Policy {
    private final Standings standings;

    public Policy(Standings standings) {
        this.standings = standings;
    }

    public static void requireAdmin(Caller caller) {
        if (!(caller instanceof Caller.Admin)) {
            throw new RefusedException(Refusal.FORBIDDEN, "This needs the admin scope");
        }
    }

    /** For writes, and for what only the user may read. */
    public static void requireSelf(Caller caller, long user) {
        if (caller instanceof Caller.User(long id) && id != user) {
            throw new RefusedException(Refusal.FORBIDDEN, "This token is for user " + id + " alone");
        }
    }

    public void requireList(Caller caller, long owner, ListKind kind) {
        if (kind.isFollows()) {
            requireFollows(caller, owner);
        } else {
            requireSelf(caller, owner);
        }
    }

    /** For anything that shows whom the owner follows or who follows them. */
    public void requireFollows(Caller caller, long owner) {
        if (caller instanceof Caller.User(long viewer) && !maySeeFollows(viewer, owner)) {
            throw new RefusedException(Refusal.FORBIDDEN, "The lists of user " + owner + " are not visible to you");
        }
    }

    public boolean maySeeFollows(long viewer, long owner) {
        if (viewer == owner) {
            return true;
        }
        Standing standing = standings.of(new Pair(owner, viewer));
        return !standing.link().blocking()
                && (!standing.isPrivate()
                        || standings.of(new Pair(viewer, owner)).link().following());
    }
}
