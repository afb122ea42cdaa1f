package dev.relation.bulk.read.source;

import dev.relation.bulk.read.table.Row;

/** A row of delimited text, before it is known to be data. The cells of a comment are its words. */
record Line(Row row, boolean comment) {}
