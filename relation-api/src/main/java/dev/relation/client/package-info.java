/** The Java client. Start at {@link dev.relation.client.RelationClient}. */
@NullMarked
package dev.relation.client;

import org.jspecify.annotations.NullMarked;
