/** The gRPC protocol: it turns messages into calls of the core's services, and has no rule of its own. */
@NullMarked
package dev.relation.server.grpc;

import org.jspecify.annotations.NullMarked;
