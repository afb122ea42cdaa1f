package dev.relation.core.write.rule;

import dev.relation.core.edge.Cause;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.RelationKind;
import java.time.Duration;
import java.util.OptionalLong;

/** What a command asks of one edge. */
public sealed interface Change {
    record Follow(boolean targetIsPrivate) implements Change {}

    /** A follow of someone who blocks this user, sent only so that its refusal gets a receipt. */
    record Barred() implements Change {}

    /** Unfollow, cancel, reject or remove. */
    record End() implements Change {}

    /** {@code byItself} if nobody decided it, since the account is public. */
    record Accept(boolean byItself) implements Change {
        public Accept() {
            this(false);
        }
    }

    record Block() implements Change {}

    record Unblock() implements Change {}

    record Mute() implements Change {}

    record Unmute() implements Change {}

    /** Brings news of a block or an unblock from the opposite edge. It may come late, and more than once. */
    record NoteBlock(Edge opposite) implements Change {}

    /** Puts the opposite edge in place of any news of it, since a failover or a restore has lost writes. */
    record RecallBlock(Edge opposite) implements Change {
        /** Whether the edge is at odds with the opposite one. */
        public boolean changes(Edge edge) {
            boolean blocks = opposite.link().blocking();
            return edge.marks().blockedByVersion() > opposite.version()
                    || edge.marks().blockedBy() != blocks
                    || (blocks && !edge.link().equals(edge.link().ended()));
        }
    }

    /** A relation from another system. It needs no approval, passes the limit, and overrides nothing done here. */
    record Import(RelationKind kind, OptionalLong since) implements Change {
        /** Another system's clock may be up to a day ahead. */
        public static long latestTime() {
            return System.currentTimeMillis() + Duration.ofDays(1).toMillis();
        }
    }

    record Erase() implements Change {}

    /** Writes the edge as it is, which sends it to every copy again. */
    record Touch() implements Change {}

    default Cause cause() {
        return switch (this) {
            case Import _ -> Cause.IMPORT;
            case NoteBlock _ -> Cause.BLOCK;
            case Accept(boolean byItself) when byItself -> Cause.PUBLIC;
            case Erase _ -> Cause.ERASURE;
            default -> Cause.USER;
        };
    }
}
