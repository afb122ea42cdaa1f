package dev.relation.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.cli.shell.Shell;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MatchTest {
    /** A ring of three, a fourth who follows two of them, and a block that would close another triangle. */
    private static final String GRAPH = """
            kind,user_id,other_id
            follow,1,2
            follow,2,3
            follow,3,1
            follow,4,1
            follow,4,2
            block,4,3
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"triangle | 2", "a>b>c>a | 1", "square | 1", "square --induced | 0", "motifs3 | 4"})
    void countsAreOfFollowsAlone(String question, int count) throws IOException {
        JsonNode result = json(match(question + " --json"));

        assertThat(result.get("count").asInt()).isEqualTo(count);
        assertThat(result.get("seconds").asDouble()).isPositive();
    }

    @Test
    void aListIsCsvWithTheNamesOfTheVertices() throws IOException {
        assertThat(match("fan>a>b,fan>b --list").out()).isEqualTo("fan,a,b\n4,1,2");
        assertThat(match("a-b --list --limit 2").out().lines()).hasSize(3);
        assertThat(match("fan>a,fan>b --compressed").out()).matches("fan,a b\n4,(1 2|2 1)");
    }

    @Test
    void theCountsPerUserGoToANewFileAndTheHighestAreShown() throws IOException {
        Path out = folder.resolve("counts.csv");

        assertThat(json(match("triangle --per-user --limit 1 --json --out " + out))
                        .get("top"))
                .hasToString("[{\"userId\":\"1\",\"value\":2}]");
        assertThat(Files.readAllLines(out)).containsExactlyInAnyOrder("user_id,count", "1,2", "2,2", "3,1", "4,1");
        assertThat(match("triangle --per-user --out " + out).err()).contains("exists already");
    }

    @Test
    void theUsersInAMatchAreCountedWithoutAFile() throws IOException {
        assertThat(json(match("a>b>c>a --per-user --json")).get("users").asInt())
                .isEqualTo(3);
    }

    @Test
    void thePlanIsPrintedAsLoops() throws IOException {
        assertThat(match("clique4 --explain").out()).contains("sum over u1", "triangles of u0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a-b,c-d | no edges lead",
                "motifs6 | motifs5",
                "motifs3 --list | only counted",
                "triangle --limit 3 | need --list",
                "triangle --memory 1g | need --master",
                "triangle --list --json | needs --out",
                "triangle --store redis://:p^ss@localhost:1 | with no password"
            })
    void wrongUsageGetsItsReason(String question, String reason) throws IOException {
        Run run = match(question);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(reason).doesNotContain("p^ss");
    }

    @Test
    void aRejectedRowFailsTheCommandButNotTheCount() throws IOException {
        Path file = Files.writeString(folder.resolve("bad.csv"), "1,2\n2,3\n3,1\n3,x\n");
        Run run = Run.of(Map.of(), "match", "triangle", file.toString());

        assertThat(run.out()).isEqualTo("1");
        assertThat(run.status()).isOne();
    }

    @Test
    void aListThatCannotBeWrittenFails() throws IOException {
        Path file = Files.writeString(folder.resolve("graph.csv"), GRAPH);
        var closed = new PrintWriter(Writer.nullWriter());
        closed.close();
        var err = new StringWriter();

        assertThat(RelationCli.run(
                        new Shell(Map.of(), closed, new PrintWriter(err)), "match", "a-b", "--list", "" + file))
                .isOne();
        assertThat(err.toString()).contains("cut short");
    }

    @Test
    void theLiveGraphTakesNoOptionsOfAFile() {
        Run run = Run.of(Map.of(), "match", "triangle", "--undirected");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("need a file");
    }

    private Run match(String line) throws IOException {
        Path file = Files.writeString(folder.resolve("graph.csv"), GRAPH);
        return Run.of(Map.of(), ("match " + line + " " + file).split(" ", -1));
    }

    private static JsonNode json(Run run) {
        assertThat(run.status()).as(run.err()).isZero();
        return JsonMapper.shared().readTree(run.out());
    }
}
