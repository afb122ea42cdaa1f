package dev.relation.bulk.read;

import static dev.relation.bulk.read.table.ReadOptions.DEFAULTS;
import static dev.relation.bulk.stage.Fact.follow;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.google.common.primitives.Bytes;
import dev.relation.bulk.stage.DuckDb;
import dev.relation.bulk.stage.Fact;
import dev.relation.bulk.stage.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
    private static final Fact TIMED = new Fact(Kind.FOLLOW, 1, Long.MAX_VALUE, 1706693400123L);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"gzip", "zstd"})
    void aCompressedFileIsReadInAllItsPartsAndMustBeWhole(String method) throws IOException {
        byte[] packed = Bytes.concat(pack(method, edges(0, 20_000)), pack(method, edges(20_000, 50_000)));

        assertThat(Outcome.of(folder, packed, DEFAULTS).facts()).hasSize(50_000);
        for (int kept : new int[] {20, packed.length / 2, packed.length - 1}) {
            assertThatThrownBy(() -> Outcome.of(folder, Arrays.copyOf(packed, kept), DEFAULTS))
                    .hasMessageContaining("edges: it is truncated");
        }
    }

    @Test
    void anArchiveIsNotReadAsText() {
        assertThatThrownBy(() -> Outcome.of(folder, "PK\003\004\024\000\000\000\010\000\n1 2\n"))
                .hasMessageContaining("not text");
    }

    @Test
    void jsonLinesAreReadByKeyWithoutRounding() throws IOException {
        Outcome read = Outcome.of(folder, """
                {"to": 9223372036854775807, "from": "1", "since": 1706693400.123, "tags": {"to": 9}}

                {"from": 3, "to": 4, "since": null}
                {"from": 5, "to": }
                {"from": 6}
                """);

        assertThat(read.facts()).containsExactly(TIMED, follow(3, 4));
        assertThat(read.said()).contains("JSON Lines", "edges:4: not one JSON object", "edges:5: ''");
    }

    @Test
    void aJsonKeyThatComesLateIsNotLost() throws IOException {
        String text = "{\"from\":3,\"to\":4}\n".repeat(1500) + "{\"from\":1,\"to\":%d,\"since\":1706693400123}\n";

        assertThat(Outcome.of(folder, text.formatted(Long.MAX_VALUE)).facts())
                .hasSize(1501)
                .endsWith(follow(3, 4), TIMED);
    }

    @Test
    void jsonThatIsCutOrNotInLinesFailsWithThatCause() {
        assertThatThrownBy(() -> Outcome.of(folder, "{\"from\":3,\"to\":4}\n{\"from\":3,\"to\":5"))
                .hasMessageContaining("truncated");
        assertThatThrownBy(() -> Outcome.of(folder, "[\n{\"from\":3,\"to\":4}]"))
                .hasMessageContaining("one object");
    }

    @ParameterizedTest
    @ValueSource(strings = {"TIMESTAMP '2024-01-31 09:30:00.123'", "TIMESTAMPTZ '2024-01-31 17:30:00.123+08'"})
    void anExportInParquetIsReadAndMustBeWhole(String time) throws IOException, SQLException {
        Path file = parquet("""
                FROM (VALUES ('follow', 1, 9223372036854775807, %s), ('private', 7, NULL, NULL), ('mute', 1, NULL, NULL))
                AS t(kind, user_id, other_id, since)""".formatted(time));
        byte[] bytes = Files.readAllBytes(file);

        Outcome read = Outcome.of(folder, Files.move(file, folder.resolve("it's [1]*")), DEFAULTS, RejectFile.none());

        assertThat(read.facts()).containsExactly(TIMED, Fact.about(Kind.PRIVATE, 7));
        assertThat(read.said()).contains("Parquet", ":3: ''");
        assertThat(Outcome.of(folder, pack("gzip", bytes), DEFAULTS).facts()).isEqualTo(read.facts());
        assertThatThrownBy(() -> Outcome.of(folder, Arrays.copyOf(bytes, bytes.length - 9), DEFAULTS))
                .hasMessageContaining("truncated");
    }

    @Test
    void parquetThatIsDamagedMidwayFails() throws IOException, SQLException {
        byte[] bytes = Files.readAllBytes(parquet("SELECT range AS source, range + 1 AS target FROM range(400000)"));
        Arrays.fill(bytes, bytes.length * 6 / 10, bytes.length * 9 / 10, (byte) -1);

        assertThatThrownBy(() -> Outcome.of(folder, bytes, DEFAULTS)).hasMessageContaining("damaged");
    }

    @Test
    void aFolderIsReadAtAnyDepthWithoutItsNotes() throws IOException {
        Path parts = Files.createDirectories(folder.resolve("dump/parts"));
        Files.writeString(parts.resolve("a.csv"), "to,from\n2,1\n");
        Files.write(parts.resolveSibling("b.gz"), pack("gzip", "3 4\n1 2\n".getBytes(UTF_8)));
        Files.writeString(parts.resolve("README.md"), "Follows, for Ann");
        Files.writeString(parts.resolve(".a.csv.crc"), "\000");
        RejectFile.at(parts.resolve("bad.csv"), List.of()).close();

        Outcome read = Outcome.of(folder, parts.getParent(), DEFAULTS, RejectFile.none());

        assertThat(read.facts()).containsExactly(follow(3, 4), follow(1, 2), follow(1, 2));
        assertThat(read.said()).contains("README.md: passed over", "bad.csv: passed over");
    }

    @Test
    void standardInputIsRead() throws IOException {
        InputStream before = System.in;
        System.setIn(new ByteArrayInputStream(pack("zstd", edges(0, 3))));
        try {
            assertThat(Outcome.of(folder, Path.of("-"), DEFAULTS, RejectFile.none())
                            .facts())
                    .hasSize(3);
        } finally {
            System.setIn(before);
        }
    }

    private Path parquet(String query) throws SQLException {
        Path file = folder.resolve("relations.parquet");
        try (var database = DuckDb.open(folder.resolve("spill"), 250);
                var statement = database.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + file + "'");
        }
        return file;
    }

    private static byte[] edges(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(user -> user + " " + (user + 1) + "\n")
                .collect(Collectors.joining())
                .getBytes(UTF_8);
    }

    private static byte[] pack(String method, byte[] bytes) throws IOException {
        if (method.equals("zstd")) {
            return Zstd.compress(bytes);
        }
        var packed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(packed)) {
            gzip.write(bytes);
        }
        return packed.toByteArray();
    }
}
