package dev.relation.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.relation.stack.host.Loopback;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RefusedUpTest {
    @TempDir
    Path home;

    @Test
    void aTakenPortIsNamedBeforeAnythingStarts() throws IOException {
        int first = Loopback.findFree(6);
        try (var taken = new ServerSocket(first + 5, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> Stack.up(home, StackOptions.defaults().withPort(first)))
                    .hasMessageContaining("port " + taken.getLocalPort() + " is in use");
        }

        assertThat(Stack.open(home, StackOptions.defaults())).isEmpty();
    }

    @Test
    void aFolderWithOtherFilesIsNeverTakenOver() throws IOException {
        Path theirs = Files.createDirectory(home.resolve("redis"));

        assertThatThrownBy(() -> Stack.up(home, StackOptions.defaults().withFreePorts()))
                .hasMessageContaining("holds other files");

        assertThat(home.toFile().listFiles()).containsExactly(theirs.toFile());
    }
}
