package dev.relation.core.access;

import dev.relation.core.edge.UserId;
import dev.relation.core.refusal.Refusal;
import dev.relation.core.refusal.RefusedException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Whose token a call carries. */
public sealed interface Caller {
    /** An end user, who acts only as themselves. */
    record User(long id) implements Caller {}

    /** A backend, which acts for any user. */
    record Service() implements Caller {}

    /** A service that may also run operations. */
    record Admin() implements Caller {}

    /** The caller that a verified token stands for. */
    static Caller of(@Nullable String subject, Collection<String> scopes) {
        if (scopes.contains("admin")) {
            return new Admin();
        }
        if (scopes.contains("service")) {
            return new Service();
        }
        // A scraper's sub may happen to be a number, and so some user's id.
        if (scopes.contains("metrics")) {
            throw new RefusedException(Refusal.FORBIDDEN, "A token with the metrics scope stands for no user");
        }
        try {
            return new User(UserId.parse("sub", subject));
        } catch (RefusedException e) {
            throw new RefusedException(
                    Refusal.FORBIDDEN, "The token has no service or admin scope, and its sub is not a user id");
        }
    }

    /** Demands the scope {@code metrics}, which grants nothing else, or {@code admin}. */
    static void requireScraper(Collection<String> scopes) {
        if (!scopes.contains("metrics") && !scopes.contains("admin")) {
            throw new RefusedException(Refusal.FORBIDDEN, "This needs the metrics or admin scope");
        }
    }
}
