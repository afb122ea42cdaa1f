/** Turns files, standard input and queries into tables of text. */
@NullMarked
package dev.relation.bulk.read.source;

import org.jspecify.annotations.NullMarked;
