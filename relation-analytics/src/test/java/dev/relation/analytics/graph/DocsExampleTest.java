package dev.relation.analytics.graph;

import static dev.relation.analytics.SharedSpark.SPARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.graphx.Edge;
import org.apache.spark.graphx.TripletFields;
import org.junit.jupiter.api.Test;

class DocsExampleTest {
    private static final Path SOURCE = Path.of("src/test/java/dev/relation/analytics/graph/DocsExampleTest.java");

    private static Map<Long, Long> example(JavaRDD<Edge<Boolean>> follows) {
        // Docs start
        Graph<String, Boolean> graph = Graph.fromEdges(follows, "");
        Graph<Long, Boolean> audiences = graph.withValues(graph.degrees(Direction.IN), 0L);

        // For each user, the audiences of the friends who follow them back, added up.
        Graph<Long, Boolean> mutual = audiences.mask(audiences.reverse());
        JavaPairRDD<Long, Long> reach =
                mutual.aggregateMessages(edge -> edge.sendToDst(edge.srcAttr()), Long::sum, TripletFields.Src);

        Map<Long, Long> result = reach.collectAsMap();
        graph.unpersist();
        // Docs end
        return result;
    }

    @Test
    void theExampleAddsUpTheAudiencesOfMutualFriends() {
        var follows = List.of(follow(1, 2), follow(2, 1), follow(1, 3), follow(3, 1), follow(4, 3), follow(5, 3));
        assertThat(example(SPARK.parallelize(follows, 2))).isEqualTo(Map.of(1L, 4L, 2L, 2L, 3L, 2L));
    }

    @Test
    void theDocsShowThisVeryExample() throws IOException {
        String example = Files.readAllLines(SOURCE).stream()
                .dropWhile(line -> !line.strip().equals("// Docs start"))
                .skip(1)
                .takeWhile(line -> !line.strip().equals("// Docs end"))
                .collect(Collectors.joining("\n"))
                .stripIndent();
        assertThat(example).contains("aggregateMessages");
        assertThat(Path.of("../docs/analytics.md")).content(UTF_8).contains(example);
    }

    private static Edge<Boolean> follow(long user, long other) {
        return new Edge<>(user, other, true);
    }
}
