package dev.relation.analytics.job;

import static dev.relation.analytics.SharedSpark.SPARK;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.relation.analytics.request.Analysis;
import dev.relation.analytics.request.Job;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

class JobsTest {
    private static final SmallGraph GRAPH = SmallGraph.random(1);

    @Test
    void theSummaryCountsUsersFollowsBackAndDegrees() {
        Outcome summary = run(Job.SUMMARY, GRAPH.onSpark());
        long followedBack = GRAPH.pairs().stream()
                .filter(pair -> GRAPH.follows(pair._2(), pair._1()))
                .count();
        assertThat(summary.report().fields())
                .containsEntry("users", (long) GRAPH.users().size())
                .containsEntry("mutualPairs", followedBack / 2)
                .containsEntry(
                        "reciprocity", (double) followedBack / GRAPH.pairs().size());
        var followers = GRAPH.each(user -> (long) GRAPH.followers(user).size()).values();
        assertThat(column(summary, 1))
                .containsKeys(followers.toArray(Long[]::new))
                .allSatisfy((degree, users) ->
                        assertThat(users).isEqualTo((long) Collections.frequency(followers, degree)));
        assertThat(summary.report().text()).containsPattern("\n2-3 +\\d+  #+ +\\d+  #+\n");
    }

    @Test
    void degreesAreTheLengthsOfTheLists() {
        Outcome degrees = run(Job.DEGREES, GRAPH.onSpark());
        assertThat(column(degrees, 1))
                .isEqualTo(GRAPH.each(user -> (long) GRAPH.followers(user).size()));
        assertThat(column(degrees, 2))
                .isEqualTo(GRAPH.each(user -> (long) GRAPH.following(user).size()));
    }

    @Test
    void pageRankSharesTheRankOfThoseWhoFollowNobodyInEachRound() {
        Outcome ranks = Outcome.of(new Analysis(Job.PAGERANK, 1, 3, 0.7, null), GRAPH.onSpark());
        Map<Long, Double> expected = GRAPH.pageRank(0.7, 3);
        assertThat(column(ranks, 1))
                .hasSameSizeAs(expected)
                .allSatisfy(
                        (user, rank) -> assertThat(rank.doubleValue()).isCloseTo(expected.get(user), within(1e-12)));
        long best = Collections.max(expected.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        assertThat(ranks.report().fields())
                .containsEntry("converged", false)
                .containsEntry(
                        "top",
                        List.of(Map.of(
                                "userId", "" + best, "value", column(ranks, 1).get(best))));
    }

    @Test
    void pageRankStopsOnceNothingMoves() {
        var pair = new SmallGraph(Set.of(new Tuple2<>(1L, 2L), new Tuple2<>(2L, 1L)));
        assertThat(run(Job.PAGERANK, pair.onSpark()).report().fields())
                .containsEntry("iterations", 1)
                .containsEntry("converged", true);
    }

    @Test
    void aComponentIsNamedForItsLowestId() {
        Map<Long, Long> expected = GRAPH.each(
                user -> Collections.min(GRAPH.distances(user, GRAPH::neighbours).keySet()));
        Outcome components = run(Job.COMPONENTS, GRAPH.onSpark());
        assertThat(column(components, 1)).isEqualTo(expected);
        assertThat(components.report().fields())
                .containsEntry("count", expected.values().stream().distinct().count())
                .containsEntry("largest", 12L);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, LocalGraph.MAX_FOLLOWS})
    void strongComponentsAreTheSameAcrossTasksAndInOne(long forOneTask) {
        assertThat(StrongComponents.label(GRAPH.onSpark(), forOneTask).collectAsMap())
                .isEqualTo(GRAPH.each(GRAPH::strongComponent));
    }

    @Test
    void oneTaskFindsTheStrongComponentsOfAnyGraph() {
        for (long seed = 2; seed < 30; seed++) {
            var graph = SmallGraph.random(seed);
            Map<Long, Long> expected = graph.each(graph::strongComponent);
            var leaders = new HashSet<Long>();
            new LocalGraph(graph.pairs().iterator()).strongComponents().forEachRemaining(user -> {
                assertThat(expected.get(user._1())).isEqualTo(expected.get(user._2()));
                leaders.add(user._2());
            });
            assertThat(leaders).hasSameSizeAs(Set.copyOf(expected.values()));
        }
    }

    @Test
    void communitiesTakeTheCommonestLabelAndTheLowestOfATie() {
        Outcome communities = Outcome.of(new Analysis(Job.COMMUNITIES, 1, 3, null, null), GRAPH.onSpark());
        Map<Long, Long> labels = GRAPH.communities(3);
        assertThat(column(communities, 1)).isEqualTo(labels);
        assertThat((Double) communities.report().fields().get("modularity"))
                .isCloseTo(GRAPH.modularity(labels), within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(longs = {0, LocalGraph.MAX_FOLLOWS})
    void distancesAreTheSameAcrossTasksAndInOne(long forOneTask) {
        Map<Long, Long> expected = GRAPH.distances(Long.MAX_VALUE, GRAPH::following);
        Outcome distances = Distances.of(GRAPH.onSpark(), Long.MAX_VALUE, forOneTask);
        assertThat(column(distances, 1)).isEqualTo(expected);
        assertThat(distances.report().fields())
                .containsEntry("reached", expected.size() - 1L)
                .containsEntry("farthest", Collections.max(expected.values()));
    }

    @Test
    void distancesNeedAUserOfTheGraph() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Distances.of(GRAPH.onSpark(), 7L, LocalGraph.MAX_FOLLOWS))
                .withMessage("user 7 is not in this graph");
    }

    @Test
    void trianglesIgnoreDirection() {
        assertThat(column(run(Job.TRIANGLES, GRAPH.onSpark()), 1))
                .isEqualTo(GRAPH.each(user -> GRAPH.linksAround(user, true) / 2));
    }

    @Test
    void clusteringIsGivenWithAndWithoutDirection() {
        Outcome clustering = run(Job.CLUSTERING, GRAPH.onSpark());
        for (boolean undirected : List.of(false, true)) {
            assertThat(column(clustering, undirected ? 2 : 1)).isEqualTo(GRAPH.each(user -> {
                double around = GRAPH.neighbours(user).size();
                return around < 2 ? 0 : GRAPH.linksAround(user, undirected) / (around * (around - 1));
            }));
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DISTANCES")
    void anEmptyGraphGivesNoRowsAndOnlyNumbers(Job job) {
        var analysis = new Analysis(job, 1, job == Job.COMMUNITIES ? 1 : null, null, null);
        Outcome outcome = Outcome.of(analysis, new Follows(SPARK.parallelizePairs(List.of(), 1), 0));
        assertThat(outcome.rows().collect()).isEmpty();
        assertThat(outcome.report().text()).isNotBlank().doesNotContain("NaN", "Infinity");
    }

    /** A round for each link, or work that is quadratic in one user's followers, would take far longer. */
    @Test
    @Timeout(120)
    void aLongChainOfOneCelebritysFollowersIsNoTrouble() {
        long fans = 50_000;
        var pairs = LongStream.rangeClosed(1, fans)
                .boxed()
                .flatMap(fan -> Stream.of(new Tuple2<>(fan, 0L), new Tuple2<>(fan, fan % fans + 1)))
                .toList();
        var follows = new Follows(SPARK.parallelizePairs(pairs, 2).cache(), pairs.size());
        assertThat(run(Job.STRONG_COMPONENTS, follows).report().fields()).containsEntry("largest", fans);
        assertThat(run(Job.DISTANCES, follows).report().fields())
                .containsEntry("from", "1")
                .containsEntry("farthest", fans - 1);
        assertThat(run(Job.TRIANGLES, follows).report().fields()).containsEntry("count", fans);
    }

    private static Outcome run(Job job, Follows follows) {
        return Outcome.of(new Analysis(job, 3, null, null, null), follows);
    }

    private static Map<Long, Number> column(Outcome outcome, int column) {
        return outcome.rows().collect().stream().collect(toMap(row -> (Long) row[0], row -> row[column]));
    }
}
