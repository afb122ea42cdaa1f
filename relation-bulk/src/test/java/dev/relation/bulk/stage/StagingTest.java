package dev.relation.bulk.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagingTest {
    @TempDir
    Path folder;

    @Test
    void ofDuplicatesTheEarliestTimeIsKept() {
        List<Fact> facts = List.of(
                new Fact(Kind.FOLLOW, 1, 2, 900),
                Fact.follow(1, 2),
                new Fact(Kind.FOLLOW, 1, 2, 500),
                new Fact(Kind.MUTE, 1, 2, Fact.NO_TIME),
                Fact.follow(3, 3),
                Fact.about(Kind.PRIVATE, 0),
                Fact.about(Kind.PRIVATE, 0),
                Fact.about(Kind.ERASED, 9));

        try (Staging staging = Staging.of(folder, intake -> facts.forEach(intake::add))) {
            assertThat(Stream.of(Kind.values()).flatMap(kind -> staging.first(kind, 9).stream()))
                    .containsExactly(facts.get(2), facts.get(3), facts.get(5), facts.get(7));
            assertThat(staging.counts())
                    .extracting(Counts::kept, Counts::duplicates, Counts::selfLoops)
                    .containsExactly(4L, 3L, 1L);
            assertThat(staging.countUsers()).isEqualTo(2);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFailedInputLeavesNothingBehind() {
        assertThatThrownBy(() -> Staging.of(folder, intake -> {
                    intake.add(Fact.follow(1, 2));
                    throw new BulkException("cut");
                }))
                .hasMessage("cut");

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aStatementThatFailsMidwayStopsTheInput() throws SQLException {
        try (var database = DuckDb.open(folder, 250);
                var feed = new Feed(database, "CREATE TABLE small AS SELECT from_id::TINYINT FROM feed()")) {
            assertThatThrownBy(() -> {
                        for (long user = 0; user < Long.MAX_VALUE; user++) {
                            feed.add(Fact.follow(user, 1));
                        }
                    })
                    .hasMessageContaining("out of range");
        }
    }

    @Test
    void theFolderOfAKilledRunIsRemovedAndNoOther() throws IOException {
        Path killed = Files.createDirectory(folder.resolve("relation-scratch-1"));
        Files.createFile(killed.resolve("in-use"));
        Path lookalike = Files.createDirectory(folder.resolve("relation-scratch-notes"));

        try (Scratch running = Scratch.in(folder);
                Scratch next = Scratch.in(folder)) {
            assertThat(killed).doesNotExist();
            assertThat(List.of(lookalike, running.folder())).allMatch(Files::exists);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(next.folder())))
                    .isEqualTo("rwx------");
        }
    }
}
