package dev.relation.core.write.receipt;

/** The place of a command in its log. */
public record Message(Delivery delivery, long offset) {}
