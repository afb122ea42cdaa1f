package dev.relation.stack.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
    private final Cache cache;

    CacheTest(@TempDir Path root) {
        cache = new Cache(root, _ -> {});
    }

    @Test
    void manyAskersCauseOneInstall() throws Exception {
        var installs = new AtomicInteger();
        Callable<Path> ask = () -> cache.get("tool", folder -> {
            installs.incrementAndGet();
            Files.createFile(Files.createDirectory(folder).resolve("program"));
        });

        try (var threads = Executors.newCachedThreadPool()) {
            for (var folder : threads.invokeAll(Collections.nCopies(8, ask))) {
                assertThat(folder.get().resolve("program")).exists();
            }
        }
        assertThat(installs).hasValue(1);
    }

    @Test
    void anInstallThatBrokeOffIsBegunAgain() throws Exception {
        assertThatThrownBy(() -> cache.get("tool", folder -> {
                    Files.createFile(Files.createDirectory(folder).resolve("half"));
                    throw new IOException("connection lost");
                }))
                .hasMessage("connection lost");

        Path installed = cache.get("tool", Files::createDirectory);

        assertThat(installed.resolve("half")).doesNotExist();
    }
}
