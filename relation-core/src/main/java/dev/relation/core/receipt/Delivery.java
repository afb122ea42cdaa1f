package dev.relation.core.receipt;

/**
 * Messages of one log that were read together. All before them have been dealt with, for good.
 *
 * @param log names the log
 * @param first the offset of the first
 * @param firstTime when the first was added to the log
 * @param last the offset of the last
 * @param latestTime when the latest was added
 */
public record Delivery(long log, long first, long firstTime, long last, long latestTime) {}
