/**
 * The search copy: one OpenSearch document for each person, with their name and whom they follow. A following list is
 * bounded and a follower list is not, so a rename is one write however many followers there are.
 */
@NullMarked
package dev.relation.search;

import org.jspecify.annotations.NullMarked;
