package dev.relation.core.receipt;

/** The place of a command in its log. */
public record Message(Delivery delivery, long offset) {}
