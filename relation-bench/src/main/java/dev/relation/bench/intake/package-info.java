/** A burst of commands from Kafka, and the consumer that it is compared with. */
@NullMarked
package dev.relation.bench.intake;

import org.jspecify.annotations.NullMarked;
