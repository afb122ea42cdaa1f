package dev.relation.stack.container;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Frame;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Io;
import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Tools;
import dev.relation.stack.host.Wait;
import dev.relation.stack.member.Member;
import dev.relation.stack.program.CopyProgram;
import dev.relation.stack.program.Program;
import dev.relation.stack.program.Redis;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;

/** A store in a container of the local Docker engine. Testcontainers removes it when this JVM ends. */
public final class ContainerMember implements Member {
    private final Path folder;
    private final Path backup;
    private final Program program;
    private final String container;

    public ContainerMember(Path folder, Program program) {
        this.folder = folder;
        this.backup = folder.resolve("backup.tar");
        this.program = program;
        this.container =
                "relation-" + folder.getFileName() + "-" + program.ports().getFirst();
    }

    @Override
    public String name() {
        return folder.getFileName().toString();
    }

    @Override
    public State state() {
        return switch (status().orElse("")) {
            case "running" -> State.RUNNING;
            case "paused" -> State.FROZEN;
            default -> State.STOPPED;
        };
    }

    @Override
    public List<Integer> ports() {
        return program.ports();
    }

    /** Fetches the container's output as it now stands. */
    @Override
    public Path log() {
        Path log = folder.resolve("log");
        var output = new ByteArrayOutputStream();
        Io.attempt("read the log of " + name(), () -> {
            docker().logContainerCmd(container)
                    .withStdOut(true)
                    .withStdErr(true)
                    .exec(new ResultCallback.Adapter<Frame>() {
                        @Override
                        public void onNext(Frame frame) {
                            output.writeBytes(frame.getPayload());
                        }
                    })
                    .awaitCompletion();
            Folders.createPrivate(folder);
            Files.write(log, output.toByteArray());
        });
        return log;
    }

    @Override
    public Duration cpuTime() {
        throw new StackException(name() + " runs in a container, whose processor time is not read");
    }

    @Override
    public void start() {
        if (status().isEmpty()) {
            create(null);
        } else if (state() == State.STOPPED) {
            docker().startContainerCmd(container).exec();
        }
        thaw();
        Io.attempt("start " + name(), () -> {
            if (!Wait.until(START_LIMIT, () -> state() == State.STOPPED || program.isReady())
                    || state() == State.STOPPED) {
                throw Tools.failure(name() + " did not become ready", log());
            }
        });
    }

    @Override
    public void stop() {
        thaw();
        if (state() == State.RUNNING) {
            docker().stopContainerCmd(container).exec();
        }
    }

    @Override
    public void kill() {
        if (state() != State.STOPPED) {
            docker().killContainerCmd(container).exec();
            docker().waitContainerCmd(container).start().awaitStatusCode();
        }
    }

    @Override
    public void freeze() {
        if (state() != State.FROZEN) {
            docker().pauseContainerCmd(container).exec();
        }
    }

    @Override
    public void thaw() {
        if (state() == State.FROZEN) {
            docker().unpauseContainerCmd(container).exec();
        }
    }

    @Override
    public void wipe() {
        CopyProgram.require(program, name());
        remove();
        start();
    }

    @Override
    public void backup() {
        CopyProgram copy = CopyProgram.require(program, name());
        Io.attempt("back up " + name(), () -> {
            if (copy instanceof Redis redis) {
                redis.save();
            }
            Folders.createPrivate(folder);
            freeze();
            try (var tar = docker().copyArchiveFromContainerCmd(
                            container, Image.of(program).data())
                    .exec()) {
                Files.copy(tar, backup, StandardCopyOption.REPLACE_EXISTING);
            } finally {
                thaw();
            }
        });
        dropRedisDump();
    }

    @Override
    public void restore() {
        CopyProgram.require(program, name());
        if (!Files.exists(backup)) {
            throw new StackException(name() + " has no backup");
        }
        remove();
        create(backup);
        start();
        dropRedisDump();
    }

    @Override
    public void delete() {
        remove();
        Io.attempt("delete " + name(), () -> Folders.delete(folder));
    }

    private void create(@Nullable Path from) {
        new StoreContainer(container, Image.of(program), ports().getFirst(), from).start();
    }

    private void remove() {
        if (status().isPresent()) {
            docker().removeContainerCmd(container)
                    .withForce(true)
                    .withRemoveVolumes(true)
                    .exec();
        }
    }

    private void dropRedisDump() {
        if (program instanceof Redis) {
            String rm = docker().execCreateCmd(container)
                    .withCmd("rm", "-f", "/data/" + Redis.DUMP)
                    .withAttachStdout(true)
                    .exec()
                    .getId();
            Io.attempt(
                    "remove the dump", () -> docker().execStartCmd(rm).start().awaitCompletion());
        }
    }

    /** Empty if there is no such container. */
    private Optional<String> status() {
        try {
            return Optional.ofNullable(
                    docker().inspectContainerCmd(container).exec().getState().getStatus());
        } catch (NotFoundException none) {
            return Optional.empty();
        }
    }

    private static DockerClient docker() {
        return DockerClientFactory.instance().client();
    }
}
