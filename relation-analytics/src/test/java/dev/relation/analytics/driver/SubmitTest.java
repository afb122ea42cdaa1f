package dev.relation.analytics.driver;

import static dev.relation.analytics.SharedSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SubmitTest {
    @TempDir
    Path folder;

    @Test
    void itReadsTheFollowsOfAnExportAndWritesParquet() throws IOException {
        String export = csv("""
                KIND,user_id,other_id,since
                follow,9223372036854775807,1,
                follow,9223372036854775807,1,
                follow,1,1,
                block,1,2,
                private,1,,
                """);
        String out = folder.resolve("degrees").toString();
        assertThat(Submit.parse("degrees", export, "--out", out).run(session()).fields())
                .containsEntry("users", 2L);
        assertThat(session().read().parquet(out).collectAsList())
                .containsExactlyInAnyOrder(
                        RowFactory.create(Long.MAX_VALUE, 0L, 1L, 1L), RowFactory.create(1L, 1L, 0L, 1L));
    }

    @Test
    void anOutputThatExistsIsRefusedBeforeTheInputIsRead() {
        var submit = Submit.parse("summary", "missing.csv", "--out", folder.toString());

        assertThatIOException().isThrownBy(() -> submit.run(session())).withMessageContaining("exists already");
    }

    @Test
    void aBadIdFailsTheJob() throws IOException {
        var submit = Submit.parse("summary", csv("fan,star\n1,1.5\n"), "--columns", "fan,star");
        assertThatException().isThrownBy(() -> submit.run(session())).withMessageContaining("2^63-1, not 1.5");
    }

    @ParameterizedTest
    @CsvSource({
        "summary, name a job and an input",
        "rank in, there is no job 'rank'",
        "pagerank in --top many, --top takes a number",
        "pagerank in --damp 0.5, unknown options: --damp",
        "pagerank in --columns a, --columns takes two names"
    })
    void wrongArgumentsAreNamed(String line, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Submit.parse(line.split(" ")))
                .withMessageContaining(reason);
    }

    private String csv(String text) throws IOException {
        return Files.writeString(folder.resolve("follows.csv"), text).toString();
    }

    private static SparkSession session() {
        return SparkSession.builder().config(SPARK.getConf()).getOrCreate();
    }
}
