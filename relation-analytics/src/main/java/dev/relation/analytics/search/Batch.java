package dev.relation.analytics.search;

import java.io.Serializable;

/**
 * Some of a task's rows, each with its line break.
 *
 * @param start how many characters of the task's rows come before these
 */
record Batch(int task, long start, String lines) implements Serializable {}
