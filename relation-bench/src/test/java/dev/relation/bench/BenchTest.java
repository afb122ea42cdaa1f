package dev.relation.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest {
    @Test
    void aGeneratedGraphReplacesNoFile(@TempDir Path folder) throws IOException {
        Path mine = Files.writeString(folder.resolve("follows.csv"), "1,2");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Bench().graph(mine))
                .withMessageContaining("exists already");
        assertThat(mine).hasContent("1,2");
    }
}
