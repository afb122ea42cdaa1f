package dev.relation.bulk.read;

import static dev.relation.bulk.read.table.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RejectFileTest {
    @TempDir
    Path folder;

    @Test
    void itHasLineReasonAndRowAndNoFormula() throws IOException {
        Path input = Files.writeString(folder.resolve("edges"), "1,2\n=1+1,3\n\n\"@a\nb\",4\n");

        Outcome.of(folder, input, DEFAULTS, RejectFile.in(folder));

        try (var csv = CsvReader.builder().detectBomHeader(true).ofCsvRecord(folder.resolve("rejects.csv"))) {
            assertThat(csv.stream().map(CsvRecord::getFields).map(cells -> cells.subList(1, 4)))
                    .containsExactly(
                            List.of("line", "reason", "row"),
                            List.of("2", "'=1+1' is not a user id (digits only, 0 to 2^63-1)", "'=1+1 | 3"),
                            List.of("4", "'@a?b' is not a user id (digits only, 0 to 2^63-1)", "'@a b | 4"));
        }
    }

    @Test
    void byDefaultItTakesANewNameAndOnlyWhenNeeded() throws IOException {
        Path input = Files.writeString(folder.resolve("rejects.csv"), "1,2\n");
        Outcome.of(folder, input, DEFAULTS, RejectFile.in(folder));
        assertThat(folder.toFile().list()).containsExactly("rejects.csv");

        Files.writeString(input, "1,2\nx,3\n");
        Outcome.of(folder, input, DEFAULTS, RejectFile.in(folder));

        assertThat(input).hasContent("1,2\nx,3\n");
        assertThat(folder.resolve("rejects-2.csv")).content(UTF_8).contains("x | 3");
    }

    @Test
    void aNamedOneReplacesOnlyAnEarlierOne() throws IOException {
        Path input = Files.writeString(folder.resolve("edges"), "1,2\n");
        Path link = Files.createSymbolicLink(folder.resolve("link"), input);
        Path earlier = folder.resolve("bad.csv");
        RejectFile.at(earlier, List.of(input)).close();

        assertThatThrownBy(() -> RejectFile.at(link, List.of(input))).hasMessageContaining("is an input");
        assertThatThrownBy(() -> RejectFile.at(input, List.of())).hasMessageContaining("not a reject file");
        assertThat(input).hasContent("1,2\n");
        try (var again = RejectFile.at(earlier, List.of(input))) {
            assertThat(again.path()).contains(earlier);
        }
    }
}
