/** Kafka, in both directions. None of it runs unless {@code relation.kafka.enabled} is set. */
@NullMarked
package dev.relation.kafka;

import org.jspecify.annotations.NullMarked;
