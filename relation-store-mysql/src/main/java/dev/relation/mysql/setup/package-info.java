/** Start-up: checks each server, migrates it, and makes sure that it is the shard it is taken for. */
@NullMarked
package dev.relation.mysql.setup;

import org.jspecify.annotations.NullMarked;
