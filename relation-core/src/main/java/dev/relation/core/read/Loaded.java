package dev.relation.core.read;

import dev.relation.core.consistency.Progress;

/**
 * What a store answered.
 *
 * @param progress how far it had come before it was asked
 * @param startedAt when it was asked
 */
record Loaded<T>(Answer<T> answer, Progress progress, long startedAt) {
    long asOf() {
        return Math.min(progress.asOf(), startedAt);
    }
}
