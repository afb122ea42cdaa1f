package dev.relation.bulk.read.table;

import java.util.Iterator;

/**
 * Rows under one header, to be read once and to their end.
 *
 * @param format what the user would call the format
 * @param symmetric whether the format itself says that each row holds both ways
 */
public record Table(String format, Header header, boolean symmetric, Iterator<Row> rows) {
    /** How many rows, from the first, show what the columns hold. */
    public static final int SAMPLE_ROWS = 1000;
}
