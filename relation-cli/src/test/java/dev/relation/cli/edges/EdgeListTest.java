package dev.relation.cli.edges;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.cli.shell.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListTest {
    private static final EdgeList PLAIN = new EdgeList(null, false);
    private static final List<Edge> EDGES = List.of(new Edge(1, 2), new Edge(3, 4));

    @TempDir
    Path folder;

    private final List<String> rejections = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1 2\n3 4",
                "  1   2 \n3\t4\n",
                "1\t2\r\n3\t4\r\n",
                "1, 2\r3, 4\r",
                "1;2;0,5\n3;4;1,5\n",
                "\uFEFF\"1\",\"2\"\n\"3\", \"4\"\n",
                "\n1,2\n,\n\n3,4\n , \n",
                "# Edges from A to B\n# FromNodeId\tToNodeId\n1\t2\n# more\n3\t4\n",
                "% asym \"weighted\n% 2 4 4\n1 2  0.5\n3 4  7\n",
                "Follows of 3 January 2027\n\n1 2\n3 4\n",
                "Exported by Ann, 2027\n\nsource,target\n1,2\n3,4\n",
                "from,to,note\n1,2,\"two lines:\n5,6\"\n3,4,\"a;b\"\n",
                "userId,otherId\n1,2\n3,4\n"
            })
    void theUsualFormsReadAlike(String text) throws IOException {
        assertThat(read(PLAIN, text)).isEqualTo(EDGES);
        assertThat(rejections).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "followee,follower\n2,1\n4,3\n",
                "user_id,follower_id\n2,1\n4,3\n",
                "Target;Source\n2;1\n4;3\n",
                "# ToNodeId\tFromNodeId\n2\t1\n4\t3\n",
                "id,Follower ID,since,Followed ID\n8,1,2027-01-03,2\n9,3,2027-01-03,4\n",
                "from to\n1 2\nto from\n4 3\n"
            })
    void aHeaderDecidesTheColumns(String text) throws IOException {
        assertThat(read(PLAIN, text)).isEqualTo(EDGES);
        assertThat(rejections).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user_id,friend_id\n2,1\n4,3\n",
                "star admirer\n2 1\n4 3\n",
                "Followee ID Follower ID\n2 1\n4 3\n",
                "# star follower\n2 1\n4 3\n"
            })
    void aHeaderThatLeavesDoubtStopsTheFileUntilColumnsAreGiven(String text) throws IOException {
        assertThatThrownBy(() -> read(PLAIN, text))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll(":1: cannot tell", "--columns");

        assertThat(read(new EdgeList(Columns.parse("2,1"), false), text)).isEqualTo(EDGES);
    }

    @Test
    void badRowsAreNamedAndTheRestIsRead() throws IOException {
        var edges = read(PLAIN, "7,x\n1,2\n5\n-1,2\n1,9223372036854775808\n1.5,2\n,2,3\n0,9223372036854775807\n");

        assertThat(edges).containsExactly(new Edge(1, 2), new Edge(0, Long.MAX_VALUE));
        assertThat(rejections)
                .map(rejection -> rejection.replaceAll(".*edges:| is not a user id.*", ""))
                .containsExactly(
                        "1: 'x'",
                        "3: expected 2 columns, found 1",
                        "4: '-1'",
                        "5: '9223372036854775808'",
                        "6: '1.5'",
                        "7: ''");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,234,567\t8,901,234\n", "ann bob\nbob eve\n"})
    void aFileWithoutPlainIdsIsRefused(String text) {
        assertThatThrownBy(() -> read(PLAIN, text)).hasMessageContaining("has two user ids");
    }

    @Test
    void anOpenQuoteDoesNotSwallowTheRestInSilence() {
        assertThatThrownBy(() -> read(PLAIN, "1,2,a\n5,6,\"b\n3,4,c\n")).isInstanceOf(Failure.class);
    }

    @Test
    void anUndirectedRowIsAFollowBothWays() throws IOException {
        assertThat(read(new EdgeList(null, true), "a,b\n1,2\n3,3\n"))
                .containsExactly(new Edge(1, 2), new Edge(2, 1), new Edge(3, 3));
    }

    @Test
    void utf16IsRead() throws IOException {
        assertThat(read(PLAIN, "edges", "1\t2\r\n3\t4\r\n".getBytes(UTF_16))).isEqualTo(EDGES);
    }

    @Test
    void gzipIsReadAndMustBeWhole() throws IOException {
        var zipped = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(zipped)) {
            gzip.write("1 2\n".repeat(50_000).getBytes(UTF_8));
        }

        assertThat(read(PLAIN, "edges.gz", zipped.toByteArray())).hasSize(50_000);
        assertThatThrownBy(() -> read(PLAIN, "cut.gz", Arrays.copyOf(zipped.toByteArray(), zipped.size() - 20)))
                .isInstanceOf(Failure.class);
    }

    private List<Edge> read(EdgeList list, String text) throws IOException {
        return read(list, "edges", text.getBytes(UTF_8));
    }

    private List<Edge> read(EdgeList list, String name, byte[] bytes) throws IOException {
        var edges = new ArrayList<Edge>();
        list.read(Files.write(folder.resolve(name), bytes), edges::add, rejections::add);
        return edges;
    }
}
