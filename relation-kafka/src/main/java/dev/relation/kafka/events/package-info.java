/** The lane that publishes each transition of a relation. */
@NullMarked
package dev.relation.kafka.events;

import org.jspecify.annotations.NullMarked;
