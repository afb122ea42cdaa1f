/** The connection to Kafka, and the topics. */
@NullMarked
package dev.relation.kafka.broker;

import org.jspecify.annotations.NullMarked;
