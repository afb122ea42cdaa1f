/** Reads follows from edge-list files. */
@NullMarked
package dev.relation.cli.edges;

import org.jspecify.annotations.NullMarked;
