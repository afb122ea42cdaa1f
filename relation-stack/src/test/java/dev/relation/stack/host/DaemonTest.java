package dev.relation.stack.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DaemonTest {
    private final Path folder;
    private final Daemon daemon;

    DaemonTest(@TempDir Path folder) {
        this.folder = folder;
        this.daemon = new Daemon(folder);
    }

    @AfterEach
    void kill() throws Exception {
        daemon.kill();
    }

    @Test
    void thePidFileIsEnoughToFreezeThawAndKillIt() throws Exception {
        daemon.spawn(List.of("sleep", "600"));
        var later = new Daemon(folder);

        later.freeze();
        assertThat(daemon.isFrozen()).isTrue();
        later.thaw();
        assertThat(daemon.isFrozen()).isFalse();
        later.kill();
        assertThat(daemon.isAlive()).isFalse();
    }

    @Test
    void stopLetsEvenAFrozenProcessTidyUp() throws Exception {
        daemon.spawn(List.of("sh", "-c", "trap 'echo tidied; exit' TERM; echo ready; while sleep 0.05; do :; done"));
        await().until(() -> Files.readString(daemon.log()).contains("ready"));
        daemon.freeze();

        daemon.stop();

        assertThat(daemon.log()).content().contains("tidied");
        assertThat(daemon.isAlive()).isFalse();
    }

    @Test
    void aProgramThatIsWaitedForCanBeEndedFromElsewhere() throws Exception {
        var waiting = new FutureTask<>(() -> {
            daemon.run(new ProcessBuilder("sleep", "600"), daemon.log());
            return true;
        });
        Thread.ofVirtual().start(waiting);
        await().until(daemon::isAlive);

        new Daemon(folder).kill();

        assertThatThrownBy(waiting::get).hasMessageContaining("sleep failed");
    }

    @Test
    void aProcessThatWasGivenAStalePidIsLeftAlone() throws Exception {
        Process other = new ProcessBuilder("sleep", "600").start();
        try {
            Files.writeString(folder.resolve("pid"), other.pid() + " 1");

            assertThat(daemon.isAlive()).isFalse();
            daemon.kill();

            assertThat(ProcessStatus.of(other.pid())).isPresent();
        } finally {
            other.destroyForcibly().waitFor();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "rubbish", "99999999 5"})
    void aPidFileThatNamesNoProcessMeansStopped(String text) throws IOException {
        Files.writeString(folder.resolve("pid"), text);

        assertThat(daemon.isAlive()).isFalse();
    }

    @Test
    void aZombieCountsAsDead() throws IOException {
        // The child's parent becomes a sleep, which never collects it.
        daemon.spawn(List.of("sh", "-c", "sleep 0.2 & echo $!; exec sleep 600"));
        long child = Long.parseLong(await().until(() -> Files.readString(daemon.log()), log -> log.endsWith("\n"))
                .strip());

        await().untilAsserted(() -> assertThat(ProcessStatus.of(child)).isEmpty());
    }
}
