/** The consumer that feeds commands to the write path. */
@NullMarked
package dev.relation.kafka.commands;

import org.jspecify.annotations.NullMarked;
