package dev.relation.stack.member;

import dev.relation.stack.host.Daemon;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Io;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Tools;
import dev.relation.stack.host.Wait;
import dev.relation.stack.program.CopyProgram;
import dev.relation.stack.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A member that runs as a process of this machine, in a folder that bears its name. */
public final class ProcessMember implements Member {
    private final Path folder;
    private final Path data;
    private final Path backup;
    private final Program program;
    private final Daemon daemon;

    public ProcessMember(Path folder, Program program) {
        this.folder = folder;
        this.data = folder.resolve(Program.DATA);
        this.backup = folder.resolve("backup");
        this.program = program;
        this.daemon = new Daemon(folder);
    }

    @Override
    public String name() {
        return folder.getFileName().toString();
    }

    @Override
    public State state() {
        if (daemon.isFrozen()) {
            return State.FROZEN;
        }
        return daemon.isAlive() ? State.RUNNING : State.STOPPED;
    }

    @Override
    public List<Integer> ports() {
        return program.ports();
    }

    @Override
    public Path log() {
        return daemon.log();
    }

    @Override
    public Duration cpuTime() {
        return daemon.cpuTime();
    }

    @Override
    public void start() {
        // Waiting needs no lock, and holding one would keep anybody from killing a member that is slow to start.
        act("start", this::launch);
        Io.attempt("start " + name(), this::awaitReady);
    }

    @Override
    public void stop() {
        act("stop", daemon::stop);
    }

    @Override
    public void kill() {
        act("kill", daemon::kill);
    }

    @Override
    public void freeze() {
        requireAlive();
        act("freeze", daemon::freeze);
    }

    @Override
    public void thaw() {
        requireAlive();
        act("thaw", daemon::thaw);
    }

    @Override
    public void wipe() {
        CopyProgram.require(program, name());
        act("wipe", () -> {
            daemon.kill();
            Folders.delete(data);
        });
        start();
    }

    @Override
    public void backup() {
        CopyProgram copy = CopyProgram.require(program, name());
        if (state() != State.RUNNING) {
            throw new StackException(name() + " must be running to be backed up");
        }
        act("back up", () -> {
            Path draft = folder.resolve("draft");
            Folders.delete(draft);
            copy.backUp(daemon, data, draft);
            Folders.delete(backup);
            Files.move(draft, backup);
        });
    }

    @Override
    public void restore() {
        CopyProgram.require(program, name());
        if (!Files.exists(backup)) {
            throw new StackException(name() + " has no backup");
        }
        act("restore", () -> {
            daemon.kill();
            Folders.copy(backup, data);
        });
        start();
    }

    @Override
    public void delete() {
        act("delete", () -> {
            daemon.kill();
            Folders.delete(folder);
        });
    }

    private void launch() throws IOException, InterruptedException {
        if (daemon.isAlive()) {
            daemon.thaw();
            return;
        }
        for (int port : ports()) {
            if (!Loopback.isFree(port)) {
                throw new StackException("port " + port + ", which " + name() + " needs, is in use");
            }
        }
        daemon.spawn(program.prepare(folder, log()));
    }

    private void awaitReady() throws IOException, InterruptedException {
        if (!Wait.until(START_LIMIT, () -> !daemon.isAlive() || program.isReady())) {
            throw Tools.failure(name() + " was not ready after " + START_LIMIT.toSeconds() + " s", log());
        }
        if (!daemon.isAlive()) {
            throw Tools.failure(name() + " ended while starting", log());
        }
        program.started(folder);
    }

    private void act(String verb, Io action) {
        Io.attempt(
                verb + " " + name(),
                () -> Folders.whileLocked(Folders.createPrivate(folder).resolve("lock"), action));
    }

    private void requireAlive() {
        if (!daemon.isAlive()) {
            throw new StackException(name() + " is not running");
        }
    }
}
