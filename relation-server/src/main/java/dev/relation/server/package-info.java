/** The server: the modules wired together, behind REST and gRPC. */
@NullMarked
package dev.relation.server;

import org.jspecify.annotations.NullMarked;
