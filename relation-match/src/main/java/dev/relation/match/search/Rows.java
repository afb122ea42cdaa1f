package dev.relation.match.search;

/** Where the rows of a result go, from any thread. */
@FunctionalInterface
public interface Rows {
    /** Takes a line of CSV, which holds only digits, spaces and commas. Gives false if it wants no more. */
    boolean add(CharSequence line);

    /** Asked before each share, and in a list before each task, so that a worker that finds nothing stops too. */
    default boolean wantsMore() {
        return true;
    }
}
