package dev.relation.stack.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.model.PortBinding;
import dev.relation.stack.host.Io;
import dev.relation.stack.host.Loopback;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.AbstractWaitStrategy;
import org.testcontainers.images.builder.Transferable;
import org.testcontainers.utility.DockerImageName;

/** A new container on a fixed port, which it therefore keeps across a kill. It does not wait to be ready. */
final class StoreContainer extends GenericContainer<StoreContainer> {
    private final @Nullable Path backup;
    private final String dataParent;

    /** The backup, if any, is a tar of the image's data folder to begin from. */
    StoreContainer(String name, Image image, int port, @Nullable Path backup) {
        super(DockerImageName.parse(image.name()));
        this.backup = backup;
        this.dataParent = image.data().substring(0, image.data().lastIndexOf('/') + 1);
        var binding = PortBinding.parse(Loopback.HOST + ":" + port + ":" + image.port());
        withExposedPorts(image.port());
        withCreateContainerCmdModifier(
                create -> requireNonNull(create.withName(name).getHostConfig()).withPortBindings(binding));
        withCommand(image.command().toArray(String[]::new));
        withEnv(image.environment());
        image.files().forEach((path, text) -> withCopyToContainer(Transferable.of(text), path));
        waitingFor(new AbstractWaitStrategy() {
            @Override
            protected void waitUntilReady() {}
        });
    }

    @Override
    protected void containerIsCreated(String id) {
        if (backup != null) {
            Io.attempt("restore " + backup, () -> {
                try (var tar = Files.newInputStream(requireNonNull(backup))) {
                    getDockerClient()
                            .copyArchiveToContainerCmd(id)
                            .withTarInputStream(tar)
                            .withRemotePath(dataParent)
                            .exec();
                }
            });
        }
    }
}
