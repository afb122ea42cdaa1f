/** Reads a binlog as whole transactions, with embedded Debezium. No other package knows of Debezium. */
@NullMarked
package dev.relation.cdc.binlog;

import org.jspecify.annotations.NullMarked;
