package dev.relation.core.write.rule;

import dev.relation.core.edge.Edge;

/**
 * All that a command is judged on.
 *
 * @param account that of {@code edge.pair().from()}
 * @param erased whether either user is erased
 */
public record State(Account account, Edge edge, boolean erased) {}
