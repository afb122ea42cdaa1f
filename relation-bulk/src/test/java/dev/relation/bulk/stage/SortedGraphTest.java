package dev.relation.bulk.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.bulk.stage.SortedGraph.Part;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortedGraphTest {
    @TempDir
    Path folder;

    @AutoClose
    private Staging staging;

    @Test
    void eachPartComesInTheOrderOfItsKey() {
        SortedGraph graph = sort(follow(Long.MAX_VALUE, 0), follow(2, 1), follow(0, 2), follow(2, 0));

        assertThat(rows(graph, Part.FOLLOWING)).containsExactly("0 2 7", "2 0 7", "2 1 7", Long.MAX_VALUE + " 0 7");
        assertThat(rows(graph, Part.FOLLOWERS))
                .containsExactly("0 2 7", "0 " + Long.MAX_VALUE + " 7", "1 2 7", "2 0 7");
        assertThat(rows(graph, Part.USERS)).containsExactly("0 1 2 0", "1 0 1 0", "2 2 1 0", Long.MAX_VALUE + " 1 0 0");
        assertThat(graph.rows()).isEqualTo(12);
    }

    @Test
    void aBlockEndsTheFollowsBothWaysAndNoOtherKindDoes() {
        SortedGraph graph = sort(
                follow(1, 2),
                follow(2, 1),
                follow(1, 3),
                new Fact(Kind.BLOCK, 2, 1, 7),
                new Fact(Kind.MUTE, 1, 3, 7),
                new Fact(Kind.REQUEST, 4, 1, 7));

        assertThat(rows(graph, Part.FOLLOWING)).containsExactly("1 3 7");
        assertThat(rows(graph, Part.USERS)).containsExactly("1 1 0 0", "3 0 1 0");
    }

    @Test
    void nothingIsLeftOfAnErasedUser() {
        SortedGraph graph = sort(follow(1, 2), follow(2, 3), Fact.about(Kind.PRIVATE, 2), Fact.about(Kind.ERASED, 2));

        assertThat(Part.values())
                .allSatisfy(part -> assertThat(rows(graph, part)).isEmpty());
        assertThat(List.of(graph.follows(), graph.privateUsers())).containsOnly(0L);
    }

    @Test
    void aPrivateAccountNeedsNoFollowAndKeepsThoseItHas() {
        SortedGraph graph = sort(follow(1, 2), Fact.about(Kind.PRIVATE, 2), Fact.about(Kind.PRIVATE, 9));

        assertThat(rows(graph, Part.USERS)).containsExactly("1 1 0 0", "2 0 1 1", "9 0 0 1");
        assertThat(graph.privateUsers()).isEqualTo(2);
    }

    @Test
    void aFollowWithoutATimeBeginsNowAndAtTheSameTimeForEveryStore() {
        long before = System.currentTimeMillis();
        SortedGraph graph = sort(Fact.follow(5, 3), Fact.about(Kind.PRIVATE, 1));
        long since = Long.parseLong(rows(graph, Part.FOLLOWING).getFirst().substring("5 3 ".length()));

        assertThat(since).isBetween(before, System.currentTimeMillis());
        assertThat(rows(graph, Part.FOLLOWERS)).containsExactly("3 5 " + since);
        graph.writeForNeo4j(List.of("it's, here", "there"));
        assertThat(staging.folder().resolve("follows.csv")).content(UTF_8).endsWith("\n1,0,5,3," + since + "\n");
        assertThat(staging.folder().resolve("users.csv")).content(UTF_8).endsWith("long\n0,3\n1,5\n");
        assertThat(staging.folder().resolve("positions.csv"))
                .content(UTF_8)
                .endsWith("\n2,0,\"it's, here\"\n3,1,there\n");
    }

    @Test
    void aLongPartComesInChunksThatTheServiceTakes() {
        SortedGraph graph = sort(
                LongStream.range(1, 400_000).mapToObj(fan -> follow(fan, 0)).toArray(Fact[]::new));
        List<Integer> sizes = new ArrayList<>();

        graph.read(Part.USERS, (bytes, _) -> sizes.add(bytes.length));

        assertThat(sizes).hasSize(2).allMatch(size -> size == 200_000 * 4 * Long.BYTES);
    }

    private static Fact follow(long user, long other) {
        return new Fact(Kind.FOLLOW, user, other, 7);
    }

    private SortedGraph sort(Fact... facts) {
        staging = Staging.of(folder, intake -> Stream.of(facts).forEach(intake::add));
        return new SortedGraph(staging);
    }

    private static List<String> rows(SortedGraph graph, Part part) {
        List<String> found = new ArrayList<>();
        graph.read(part, (bytes, rows) -> {
            var cells = ByteBuffer.wrap(bytes);
            for (int row = 0; row < rows; row++) {
                found.add(String.join(
                        " ",
                        Stream.generate(() -> Long.toString(cells.getLong()))
                                .limit(bytes.length / rows / Long.BYTES)
                                .toList()));
            }
        });
        return found;
    }
}
