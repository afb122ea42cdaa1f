/** MySQL at both ends of lanes: as their origin, and as the follower table that the mirror lanes feed. */
@NullMarked
package dev.relation.mysql.lane;

import org.jspecify.annotations.NullMarked;
