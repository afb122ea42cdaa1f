package dev.relation.redis;

import dev.relation.redis.Roster.Term;

/**
 * Where a script runs, and which entries count there.
 *
 * @param epoch the first argument of every script; kept short, so that small entries keep Redis's compact encoding
 */
record Route(Node node, String epoch) {
    /** For a script that any primary may run, and that touches no entry. */
    static Route to(Node node) {
        return new Route(node, "");
    }

    static Route of(Node node, long epoch) {
        return new Route(node, text(epoch));
    }

    /** Only the term's server accepts it. */
    static Route of(Node node, long epoch, Term term) {
        return new Route(node, text(epoch ^ term.number()) + "@" + term.server());
    }

    private static String text(long epoch) {
        return Long.toUnsignedString(epoch, Character.MAX_RADIX);
    }
}
