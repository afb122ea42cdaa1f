/** The HTTP API: a thin layer over the services of the core, with no rule of its own. */
@NullMarked
package dev.relation.server.rest;

import org.jspecify.annotations.NullMarked;
