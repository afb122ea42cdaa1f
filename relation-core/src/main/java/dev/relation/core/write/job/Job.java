package dev.relation.core.write.job;

/**
 * A stored piece of work for one user. Running it twice, even at once, does no harm.
 *
 * @param generation changes when the work is asked for again
 */
public record Job(Kind kind, long user, long generation) {
    public enum Kind {
        ACCEPT_REQUESTS,
        ERASE
    }
}
