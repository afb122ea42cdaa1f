package dev.relation.bench.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphTest {
    private static final Graph GRAPH = Graph.generate(200_000, 7);
    private static final Lists LISTS = new Lists(GRAPH);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"10000,1", "10003,-5", "65536,2"})
    void theFileHoldsEachFollowOnceAndAFifthAreOfTheCelebrity(int follows, long seed) throws IOException {
        Graph graph = Graph.generate(follows, seed);
        List<String> expected = IntStream.range(0, graph.users())
                .boxed()
                .flatMap(user -> graph.following(user)
                        .filter(other -> other != user)
                        .distinct()
                        .mapToObj(other -> graph.id(user) + "," + graph.id(other) + "," + graph.since(user, other)))
                .toList();

        List<String> lines = lines(graph);

        assertThat(lines.getFirst()).isEqualTo("follower_id,followee_id,created_at");
        assertThat(lines.stream().skip(1).sorted().toList())
                .hasSize(follows)
                .isEqualTo(expected.stream().sorted().toList());
        assertThat(new Lists(graph).size(Graph.CELEBRITY, Direction.FOLLOWERS)).isEqualTo(follows / 5);
    }

    @Test
    void rowsOfOneFollowerAreNotTogether() throws IOException {
        List<String> followers = lines(Graph.generate(10_000, 1)).stream()
                .map(line -> line.substring(0, line.indexOf(',')))
                .toList();

        assertThat(IntStream.range(1, followers.size())
                        .filter(i -> followers.get(i).equals(followers.get(i - 1)))
                        .count())
                .isLessThan(100);
    }

    @Test
    void theSeedFixesTheGraph() throws IOException {
        assertThat(lines(Graph.generate(10_000, 1)))
                .isEqualTo(lines(Graph.generate(10_000, 1)))
                .isNotEqualTo(lines(Graph.generate(10_000, 2)));
    }

    @Test
    void idsAreScatteredAndLeadBackToTheirUsers() {
        assertThat(users().allMatch(user -> GRAPH.id(user) >= 0 && GRAPH.user(GRAPH.id(user)) == user))
                .isTrue();
        assertThat(users().mapToLong(user -> GRAPH.id(user) >>> 55).distinct().count())
                .isEqualTo(256);
        assertThat(GRAPH.user(GRAPH.id(GRAPH.users()))).isEqualTo(-1);
    }

    @Test
    void bothDegreesHaveAHeavyTailAndFollowingIsUnderTheLimit() {
        for (Direction direction : Direction.values()) {
            int[] sizes =
                    users().map(user -> LISTS.size(user, direction)).sorted().toArray();

            assertThat(sizes[sizes.length / 2]).isLessThan(4);
            assertThat(sizes[sizes.length - 10]).isGreaterThan(100);
            assertThat(LISTS.size(LISTS.ordinary(direction), direction)).isBetween(90, 110);
        }
        assertThat(users().map(GRAPH::followingCount).max().orElseThrow()).isLessThanOrEqualTo(Generator.MAX_FOLLOWING);
    }

    @Test
    void someFollowsAreReturned() {
        long returned = users().flatMap(user -> GRAPH.following(user).filter(other -> GRAPH.follows(other, user)))
                .count();

        assertThat((double) returned / GRAPH.follows()).isBetween(0.1, 0.5);
    }

    @Test
    void aSizeOutOfRangeIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> Graph.generate(Graph.MIN_FOLLOWS - 1, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> Graph.generate(Graph.MAX_FOLLOWS + 1, 1));
    }

    private static IntStream users() {
        return IntStream.range(0, GRAPH.users());
    }

    private List<String> lines(Graph graph) throws IOException {
        Path file = folder.resolve("graph.csv");
        GraphFile.write(graph, file);
        return Files.readAllLines(file);
    }
}
