/** What the service tells its operators: metrics, traces, health, and logs without secrets. */
@NullMarked
package dev.relation.server.observe;

import org.jspecify.annotations.NullMarked;
