package dev.relation.bulk.read;

import static dev.relation.bulk.read.table.ReadOptions.DEFAULTS;
import static dev.relation.bulk.stage.Fact.follow;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.stage.BulkException;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    private static final List<Fact> EDGES = List.of(follow(1, 2), follow(3, 4));

    @TempDir
    Path folder;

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
                ",1.0,2.0\n,3.0,4.0\n",
                "# Edges from A to B\n# FromNodeId\tToNodeId\n1\t2\n# more\n3\t4\n",
                "% asym \"weighted\n% 2 4 4\n1 2  0.5\n3 4  7\n",
                "%%MatrixMarket matrix coordinate integer general\n% note\n4 4 2\n1 2 1700000000\n3 4 1700000000\n",
                "Follows of 3 January 2027\n\n1 2\n3 4\n",
                "Exported by Ann, 2027\n\nsource,target\n1,2\n3,4\n",
                "# Source: Twitter\n1 2\n3 4\n",
                "Source:,Twitter\n1,2,a\000b\n3,4\n",
                "\"1\" , \"2\" , \"a,b\"\n3,4\n",
                "Follows exported from production\n1 2\n3 4\n",
                "sep=;\nfrom;to\n1;2\n3;4\n",
                "from,to,note\n1,2,\"two lines:\n5,6\"\n3,4,\"a;b\"\n",
                "userId,otherId\n1,2\n3,4\n"
            })
    void theUsualFormsReadAlike(String text) throws IOException {
        Outcome read = Outcome.of(folder, text);

        assertThat(read.facts()).isEqualTo(EDGES);
        assertThat(read.rejected()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "followee,follower\n2,1\n4,3\n",
                "user_id,follower_id\n2,1\n4,3\n",
                "Target;Source\n2;1\n4;3\n",
                "TO_USER_ID|FROM_USER_ID\n2|1\n4|3\n",
                "# ToNodeId\tFromNodeId\n2\t1\n4\t3\n",
                "# Followed ID,Follower ID\n2,1\n4,3\n",
                "# Columns: target source\n2 1\n4 3\n",
                "#,from,to\n8,1,2\n9,3,4\n",
                "id,Follower ID,source,Followed ID\n8,1,web,2\n9,3,app,4\n",
                "+----+------+\n| to | from |\n+----+------+\n|  2 |    1 |\n|  4 |    3 |\n+----+------+\n",
                "from to\n1 2\nto from\n4 3\n",
                "from,to\n1,2\n\uFEFFto,from\n4,3\n"
            })
    void aHeaderDecidesTheColumns(String text) throws IOException {
        Outcome read = Outcome.of(folder, text);

        assertThat(read.facts()).isEqualTo(EDGES);
        assertThat(read.rejected()).isZero();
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
        assertThatThrownBy(() -> Outcome.of(folder, text))
                .isInstanceOf(BulkException.class)
                .hasMessageContainingAll("edges: cannot tell", "--columns");

        assertThat(Outcome.of(folder, text, Outcome.columns("2", "1")).facts()).isEqualTo(EDGES);
    }

    @Test
    void columnsCanBeGivenByName() throws IOException {
        String text = "Star,Admirer\nann,bob\n2,1\n4,3\n";

        Outcome read = Outcome.of(folder, text, Outcome.columns("admirer", "star"));

        assertThat(read.facts()).isEqualTo(EDGES);
        assertThat(read.said()).contains("column 2 (Admirer) follows column 1 (Star)", "edges:2: 'bob'");
        assertThatThrownBy(() -> Outcome.of(folder, text, Outcome.columns("fan", "star")))
                .hasMessageContaining("--columns fan is not one of its 2 columns: Star | Admirer");
    }

    @Test
    void badRowsAreNamedAndTheRestIsRead() throws IOException {
        Outcome read = Outcome.of(folder, """
                7,x
                1,2
                5
                -1,2
                1,9223372036854775808
                1.5,2
                ,2,3
                #N/A,2
                1.000,2
                9007199254740993.0,2
                0,9223372036854775807
                """);

        assertThat(read.facts()).containsExactly(follow(1, 2), follow(0, Long.MAX_VALUE));
        assertThat(read.said().lines().skip(1))
                .map(rejection -> rejection.replaceAll(".*edges:| is not a user id.*", ""))
                .containsExactly(
                        "1: 'x'",
                        "3: expected 2 columns, found 1",
                        "4: '-1'",
                        "5: '9223372036854775808'",
                        "6: '1.5'",
                        "7: ''",
                        "8: '#N/A'",
                        "9: '1.000'",
                        "10: '9007199254740993.0'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,234,567\t8,901,234\n", "ann bob\nbob eve\n", "from,to\nann,bob\nbob,eve\n"})
    void aFileWhoseIdsAreNamesFailsWithThatCause(String text) {
        assertThatThrownBy(() -> Outcome.of(folder, text)).hasMessageContaining("are names");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing yet\n", "kind,user_id,other_id,since\n"})
    void aFileWithoutRowsIsNoFault(String text) throws IOException {
        assertThat(Outcome.of(folder, text).said()).contains("no rows");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,2,a\n5,6,\"b\n3,4,c\n",
                "%%MatrixMarket matrix coordinate pattern general\n4 4 3\n1 2\n3 4\n",
                "% asym unweighted\n% 3 4 4\n1 2\n3 4",
                "# Nodes: 6 Edges: 3\n1 2\n3 4"
            })
    void aTruncatedFileFailsWithThatCause(String text) {
        assertThatThrownBy(() -> Outcome.of(folder, text)).hasMessageContaining("truncated");
    }

    @Test
    void theFirstLinesOfAFileAreReadWithAWarning() throws IOException {
        assertThat(Outcome.of(folder, "# Nodes: 6 Edges: 3\n1 2\n3 4\n").said()).contains("declares 3 rows and has 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deleted_at", "IsActive", "Status", "del_flag"})
    void aColumnThatMayMarkRowsAsGoneStopsTheImportUntilEveryRowIsAskedFor(String name) throws IOException {
        String text = "from,to," + name + "\n1,2,\n3,4,\n";
        var everyRow = new ReadOptions(List.of(), null, null, null, ZoneOffset.UTC, null, false, true);

        assertThatThrownBy(() -> Outcome.of(folder, text, Outcome.columns("1", "2")))
                .hasMessageContainingAll("column 3 (" + name + ")", "--every-row");
        assertThat(Outcome.of(folder, text, everyRow).facts()).isEqualTo(EDGES);
    }

    @Test
    void anUndirectedRowIsAFollowBothWays() throws IOException {
        var undirected = new ReadOptions(List.of(), null, null, null, ZoneOffset.UTC, null, true, false);

        Outcome read = Outcome.of(folder, "a,b\n1,2\n3,3\n", undirected);

        assertThat(read.facts()).containsExactly(follow(1, 2), follow(2, 1), follow(3, 3));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", "% sym unweighted\n2 1\n"})
    void aSymmetricGraphHoldsBothWays(String text) throws IOException {
        assertThat(Outcome.of(folder, text).facts()).containsExactly(follow(2, 1), follow(1, 2));
    }

    @Test
    void aBipartiteGraphIsNotTakenForUsers() {
        assertThatThrownBy(() -> Outcome.of(folder, "% bip unweighted\n1 2\n")).hasMessageContaining("bipartite");
    }

    @Test
    void utf16IsRead() throws IOException {
        assertThat(Outcome.of(folder, "1\t2\r\n3\t4\r\n".getBytes(UTF_16), DEFAULTS)
                        .facts())
                .isEqualTo(EDGES);
    }

    @Test
    void theKindComesFromAColumnOrTheOption() throws IOException {
        String kinds = "kind,user_id,other_id,since\nprivate,7,,\nBlock,1,2,\nerased,8,,\nlike,1,2,\n";
        Fact block = new Fact(Kind.BLOCK, 1, 2, Fact.NO_TIME);

        Outcome read = Outcome.of(folder, kinds);

        assertThat(read.facts()).containsExactly(Fact.about(Kind.PRIVATE, 7), block, Fact.about(Kind.ERASED, 8));
        assertThat(read.said()).contains("edges:5: 'like' is not a kind");
        assertThat(Outcome.of(folder, "blocked_id,blocker_id\n2,1\n", Outcome.kind(Kind.BLOCK))
                        .facts())
                .containsExactly(block);
        assertThatThrownBy(() -> Outcome.of(folder, kinds, Outcome.kind(Kind.MUTE)))
                .hasMessageContaining("--kind-column none");
    }

    @ParameterizedTest
    @ValueSource(strings = {"7\n", "user_id\n7\n", "id\n7\n"})
    void aPrivateRowNeedsOnlyTheUser(String text) throws IOException {
        assertThat(Outcome.of(folder, text, Outcome.kind(Kind.PRIVATE)).facts())
                .containsExactly(Fact.about(Kind.PRIVATE, 7));
    }

    @Test
    void aTableOfSettingsDoesNotMakeEveryonePrivate() {
        assertThatThrownBy(() -> Outcome.of(folder, "user_id,private\n7,1\n8,0\n", Outcome.kind(Kind.PRIVATE)))
                .hasMessageContaining("several columns");
    }
}
