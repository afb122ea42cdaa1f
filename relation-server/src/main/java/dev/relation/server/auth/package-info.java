/** Turns a bearer token into a caller, for every protocol. */
@NullMarked
package dev.relation.server.auth;

import org.jspecify.annotations.NullMarked;
