package dev.relation.core.read;

import dev.relation.core.consistency.Token;

/**
 * The writes that a read should show.
 *
 * @param required those of the caller's token, without which the read fails
 * @param wanted those, and the recent writes of the users read, without which the answer is labelled stale
 */
record Demand(Token required, Token wanted) {}
