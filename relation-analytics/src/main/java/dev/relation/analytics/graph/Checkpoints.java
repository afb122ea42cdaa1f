package dev.relation.analytics.graph;

import org.apache.spark.rdd.RDD;

/** Cuts the lineage of a result, which would otherwise grow with each round of a loop until the stack overflows. */
public final class Checkpoints {
    private Checkpoints() {}

    /**
     * Computes and keeps a result that no action has used yet. It survives the loss of an executor only if the context has
     * a checkpoint folder.
     *
     * @return its number of elements
     */
    public static long take(RDD<?> result) {
        ask(result);
        return result.count();
    }

    /** Like {@link #take}, but leaves the computing to the next action that reads the result. */
    public static void ask(RDD<?> result) {
        if (result.context().getCheckpointDir().isDefined()) {
            result.persist(Graph.STORAGE).checkpoint();
        } else {
            result.localCheckpoint();
        }
    }
}
