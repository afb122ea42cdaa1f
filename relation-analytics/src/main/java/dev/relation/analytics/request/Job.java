package dev.relation.analytics.request;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The analyses. Each gives a report, and rows for a file. */
public enum Job {
    SUMMARY("degree BIGINT, users_by_followers BIGINT, users_by_following BIGINT"),
    DEGREES("user_id BIGINT, followers BIGINT, following BIGINT, total BIGINT"),
    PAGERANK("user_id BIGINT, pagerank DOUBLE"),
    COMPONENTS("user_id BIGINT, component BIGINT"),
    STRONG_COMPONENTS("user_id BIGINT, component BIGINT"),
    COMMUNITIES("user_id BIGINT, community BIGINT"),
    DISTANCES("user_id BIGINT, distance BIGINT"),
    TRIANGLES("user_id BIGINT, triangles BIGINT"),
    CLUSTERING("user_id BIGINT, clustering DOUBLE, undirected_clustering DOUBLE");

    private final String columns;

    Job(String columns) {
        this.columns = columns;
    }

    public static Job named(String name) {
        return Stream.of(values())
                .filter(job -> job.toString().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "there is no job '" + name + "': choose from " + String.join(", ", names())));
    }

    public static List<String> names() {
        return Stream.of(values()).map(Job::toString).toList();
    }

    /** Those of its rows, as both Spark and DuckDB declare them. */
    public String columns() {
        return columns;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
