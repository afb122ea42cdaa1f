package dev.relation.stack.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A process that outlives the JVM that started it. Its pid file holds its start time too, so a stale file never gets
 * another process signalled.
 */
public final class Daemon {
    private static final Duration GRACE = Duration.ofSeconds(45);
    private static final Duration SIGNAL_LIMIT = Duration.ofSeconds(30);

    private final Path folder;
    private final Path pidFile;

    public Daemon(Path folder) {
        this.folder = folder;
        this.pidFile = folder.resolve("pid");
    }

    public Path log() {
        return folder.resolve("log");
    }

    public boolean isAlive() {
        return status().isPresent();
    }

    public boolean isFrozen() {
        return status().filter(ProcessStatus::frozen).isPresent();
    }

    public Duration cpuTime() {
        return status().flatMap(status -> ProcessHandle.of(status.pid()))
                .flatMap(process -> process.info().totalCpuDuration())
                .orElse(Duration.ZERO);
    }

    /** Runs the command in the folder, out of reach of the terminal. */
    public void spawn(List<String> command) throws IOException {
        var detached = new ArrayList<>(command);
        detached.addFirst(Tools.find("setsid").map(Path::toString).orElse("nohup"));
        remember(Tools.start(new ProcessBuilder(detached).directory(folder.toFile()), log()));
    }

    /** Runs a program to its end. If this JVM is killed first, {@link #kill} can still end it. */
    public void run(ProcessBuilder program, Path log) throws IOException, InterruptedException {
        Process process = Tools.start(program, log);
        remember(process);
        Tools.await(process, program, log);
    }

    private void remember(Process process) throws IOException {
        try {
            var identity = ProcessStatus.of(process.pid()).map(ProcessStatus::identity);
            Folders.writePrivate(pidFile, identity.orElse(""));
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    /** Sends SIGTERM, and SIGKILL if the process is still there after 45 seconds. */
    public void stop() throws IOException, InterruptedException {
        send("TERM");
        send("CONT");
        Wait.until(GRACE, () -> !isAlive());
        kill();
    }

    public void kill() throws IOException, InterruptedException {
        signal("KILL", () -> !isAlive());
        Files.deleteIfExists(pidFile);
    }

    public void freeze() throws IOException, InterruptedException {
        signal("STOP", this::isFrozen);
    }

    public void thaw() throws IOException, InterruptedException {
        signal("CONT", () -> !isFrozen());
    }

    private void signal(String name, BooleanSupplier tookEffect) throws IOException, InterruptedException {
        send(name);
        if (!Wait.until(SIGNAL_LIMIT, tookEffect)) {
            throw new StackException("SIG" + name + " had no effect on the process in " + pidFile);
        }
    }

    private void send(String signal) throws IOException, InterruptedException {
        Optional<ProcessStatus> status = status();
        if (status.isPresent()) {
            // The shell's own kill, since small systems have no other.
            String kill = "kill -s " + signal + " " + status.get().pid();
            new ProcessBuilder("sh", "-c", kill).start().waitFor();
        }
    }

    private Optional<ProcessStatus> status() {
        try {
            String identity = Files.readString(pidFile).strip();
            return ProcessStatus.of(Long.parseLong(identity.split(" ", 2)[0]))
                    .filter(status -> status.identity().equals(identity));
        } catch (NoSuchFileException | NumberFormatException noProcess) {
            return Optional.empty();
        } catch (IOException e) {
            throw new StackException("could not read " + pidFile + ": " + e, e);
        }
    }
}
