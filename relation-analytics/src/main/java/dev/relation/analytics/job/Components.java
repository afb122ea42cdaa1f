package dev.relation.analytics.job;

import org.apache.spark.api.java.JavaPairRDD;

/**
 * Weak components. Each task reduces its edges to one for each user, and the tasks are then halved until one is left. So a
 * long chain takes no more rounds than a star, where GraphX's own takes one for each link.
 */
final class Components {
    private Components() {}

    /** Each end of an edge, with the lowest id of its component. */
    static JavaPairRDD<Long, Long> label(JavaPairRDD<Long, Long> edges) {
        JavaPairRDD<Long, Long> forests = withinEachTask(edges);
        while (forests.getNumPartitions() > 1) {
            forests = withinEachTask(forests.repartition((forests.getNumPartitions() + 1) / 2));
        }
        return forests.repartition(edges.getNumPartitions());
    }

    private static JavaPairRDD<Long, Long> withinEachTask(JavaPairRDD<Long, Long> edges) {
        return edges.mapPartitionsToPair(part -> new LocalGraph(part).components());
    }
}
