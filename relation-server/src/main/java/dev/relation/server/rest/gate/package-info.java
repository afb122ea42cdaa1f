/** What a request passes on its way to an endpoint: CORS, the bounds on load and size, and authentication. */
@NullMarked
package dev.relation.server.rest.gate;

import org.jspecify.annotations.NullMarked;
