package dev.relation.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.relation.bulk.stage.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The way to Spark and back. The jobs themselves are tested in relation-analytics. */
class AnalyzeTest {
    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    private Path follows;

    @BeforeEach
    void writeFollows() throws IOException {
        follows = Files.writeString(folder.resolve("follows.csv"), "9223372036854775807,1\n1,2\n2,1\n1,2\n3,3\n");
    }

    @Test
    void aSummaryGoesToJsonToCsvAndToAPlotAndLeavesNothingElse() {
        Path rows = folder.resolve("it's here.csv");
        Path plot = folder.resolve("degrees.svg");
        Run run = analyze("summary", "--json", "--out", rows.toString(), "--plot", plot.toString());
        assertThat(run.out()).as(run.err()).startsWith("{\"users\":3,\"follows\":3,\"mutualPairs\":1,");
        assertThat(rows).hasContent("degree,users_by_followers,users_by_following\n0,1,0\n1,1,3\n2,1,0");
        assertThat(plot).content().contains("<polyline");
        assertThat(folder.toFile().list()).hasSize(3);
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void parquetKeepsTheLargestIdAndARejectedRowFailsOnlyTheStatus() throws Exception {
        Files.writeString(follows, "3,x\n", StandardOpenOption.APPEND);
        Path rows = folder.resolve("groups.parquet");
        Run run = analyze("strong-components", "--out", rows.toString());
        assertThat(run.out()).as(run.err()).containsPattern("Count +2\nLargest +2\n");
        assertThat(run.status()).isOne();
        try (var database = DuckDb.open(temporary, 250);
                var statement = database.createStatement();
                var result = statement.executeQuery("SELECT list(component)::TEXT FROM " + DuckDb.fileToRead(rows))) {
            result.next();
            assertThat(result.getString(1)).isEqualTo("[1, 1, 9223372036854775807]");
        }
    }

    @Test
    void aFileThatIsThereIsKept() {
        Run run = analyze("degrees", "--out", follows.toString());
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("exists already");
        assertThat(follows).content().endsWith("3,3\n");
    }

    @ParameterizedTest
    @CsvSource({
        "rank, choose from summary",
        "summary --from 1, --from is for distances",
        "pagerank --damping 1, --damping takes",
        "pagerank --iterations 0, --iterations takes",
        "pagerank --top 0, --top takes",
        "pagerank --plot ranks.svg, --plot is for summary",
        "pagerank --master yarn, use spark-submit",
        "pagerank --memory 8, --memory takes"
    })
    void wrongUsageIsRefusedBeforeAnyWork(String line, String reason) {
        Run run = analyze(line.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(reason).doesNotContain("Running");
    }

    private Run analyze(String... arguments) {
        var line = new ArrayList<>(List.of("analyze"));
        line.addAll(List.of(arguments));
        line.add(follows.toString());
        return Run.of(Map.of("TMPDIR", temporary.toString()), line.toArray(String[]::new));
    }
}
