package dev.relation.client;

/** How one command of a batch ended. */
public sealed interface Outcome permits Written, Outcome.Refused {
    record Refused(RelationException reason) implements Outcome {}
}
