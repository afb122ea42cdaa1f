/** What only an admin can ask for: the state of the copies, their repair, shards, and bulk data. */
@NullMarked
package dev.relation.core.service.admin;

import org.jspecify.annotations.NullMarked;
