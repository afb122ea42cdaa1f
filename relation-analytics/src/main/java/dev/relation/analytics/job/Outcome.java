package dev.relation.analytics.job;

import dev.relation.analytics.request.Analysis;
import dev.relation.analytics.request.Report;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;

/** What a job gives. The rows have the job's columns, and are computed only if they are read. */
public record Outcome(Report report, JavaRDD<Number[]> rows) {
    public static Outcome of(Analysis analysis, Follows follows) {
        int top = analysis.top();
        return switch (analysis.job()) {
            case SUMMARY -> Summary.of(follows);
            case DEGREES -> Degrees.of(follows, top);
            case PAGERANK ->
                PageRank.of(
                        follows,
                        Objects.requireNonNullElse(analysis.damping(), PageRank.DAMPING),
                        Objects.requireNonNullElse(analysis.iterations(), PageRank.ITERATIONS),
                        top);
            case COMPONENTS -> Groups.of(Components.label(follows.pairs()), new Findings(), top);
            case STRONG_COMPONENTS ->
                Groups.of(StrongComponents.label(follows, LocalGraph.MAX_FOLLOWS), new Findings(), top);
            case COMMUNITIES ->
                Communities.of(follows, Objects.requireNonNullElse(analysis.iterations(), Communities.ITERATIONS), top);
            case DISTANCES -> Distances.of(follows, analysis.from(), LocalGraph.MAX_FOLLOWS);
            case TRIANGLES -> Triangles.count(follows, top);
            case CLUSTERING -> Triangles.clustering(follows);
        };
    }

    static Number[] row(Number... values) {
        return values;
    }
}
