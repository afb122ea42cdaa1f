package dev.relation.stack.install;

import dev.relation.stack.host.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** The folder of downloaded programs. Any number of stacks may install into it at once. */
public record Cache(Path root, Consumer<String> progress) {
    /** Fills a folder that does not exist yet. */
    @FunctionalInterface
    interface Installer {
        void installInto(Path folder) throws IOException, InterruptedException;
    }

    /** The user's cache: {@code RELATION_CACHE}, or else {@code relation} in the XDG cache folder. */
    public static Cache ofUser(Consumer<String> progress) {
        var environment = System.getenv();
        String caches = environment.getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
        return new Cache(
                Path.of(environment.getOrDefault("RELATION_CACHE", caches + "/relation"))
                        .toAbsolutePath(),
                progress);
    }

    boolean has(String name) {
        return Files.exists(marker(name));
    }

    /** The named folder, installed first unless an earlier install ran to its end. */
    Path get(String name, Installer installer) throws IOException, InterruptedException {
        Path folder = root.resolve(name);
        // A conda prefix cannot be renamed into place, so a marker says that it is whole.
        Folders.whileLocked(Files.createDirectories(root).resolve(name + ".lock"), () -> {
            if (!has(name)) {
                progress.accept("Fetching " + name + " into " + root);
                Folders.delete(folder);
                installer.installInto(folder);
                Files.createFile(marker(name));
            }
        });
        return folder;
    }

    private Path marker(String name) {
        return root.resolve(name).resolve(".installed");
    }
}
