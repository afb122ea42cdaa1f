/** All SQL. A statement runs on the shard and in the transaction that its caller has entered. */
@NullMarked
package dev.relation.mysql.mapper;

import org.jspecify.annotations.NullMarked;
