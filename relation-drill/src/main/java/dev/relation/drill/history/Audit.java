package dev.relation.drill.history;

import java.util.List;

/**
 * Reads of each store after a sync, while nobody writes.
 *
 * @param truth the reads that MySQL answered
 * @param copies some of the same questions, put to the other stores
 */
public record Audit(List<Read> truth, List<Read> copies) {}
