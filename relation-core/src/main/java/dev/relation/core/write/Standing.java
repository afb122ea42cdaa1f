package dev.relation.core.write;

import dev.relation.core.edge.Link;

/** Whether a user is private, and what they do to another, straight from the truth. The link has no times. */
public record Standing(boolean isPrivate, Link link) {}
