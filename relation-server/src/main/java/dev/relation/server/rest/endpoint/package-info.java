/** The routes. Each reads its arguments, calls one service and shapes the answer. */
@NullMarked
package dev.relation.server.rest.endpoint;

import org.jspecify.annotations.NullMarked;
