/** Answers every failure as an RFC 9457 problem, wherever it arose. */
@NullMarked
package dev.relation.server.rest.problem;

import org.jspecify.annotations.NullMarked;
