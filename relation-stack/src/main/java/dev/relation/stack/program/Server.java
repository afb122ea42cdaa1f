package dev.relation.stack.program;

import com.google.common.base.Splitter;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Loopback;
import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Tools;
import dev.relation.stack.plan.Instance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The service itself, from a thin jar with {@code lib} beside it. Without a jar it can be stopped but not started. */
public record Server(
        @Nullable Path jar, Instance instance, String heap, Map<String, String> settings, List<String> flags)
        implements Program {
    @Override
    public List<Integer> ports() {
        return List.of(instance.httpPort(), instance.grpcPort());
    }

    @Override
    public List<String> prepare(Path folder, Path log) throws IOException {
        if (jar == null || !Files.exists(jar)) {
            throw new StackException(jar == null ? "this stack was given no server jar" : jar + " is not built");
        }
        // The server runs from a copy, since a build rewrites the jars in place.
        Path app = folder.resolve("app");
        Folders.delete(app);
        Path copy = Files.copy(jar, Files.createDirectory(app).resolve(jar.getFileName()));
        copyLibraries(jar, app);
        // As arguments, the settings outrank an environment that names other stores; in a file, they stay secret.
        String arguments = Stream.concat(
                        Stream.concat(flags.stream(), Stream.of("-jar", copy.toString())),
                        settings.entrySet().stream().map(setting -> "--" + setting.getKey() + "=" + setting.getValue()))
                .map(Server::quote)
                .collect(Collectors.joining("\n"));
        Path file = Folders.writePrivate(folder.resolve("server.args"), arguments);
        return List.of(
                Tools.java(),
                "-Xms" + heap,
                "-Xmx" + heap,
                "-XX:+UseCompactObjectHeaders",
                // What outlives two collections is cached, and copying it again and again would lengthen every pause.
                "-XX:MaxTenuringThreshold=1",
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:+UseTransparentHugePages",
                "-XX:+ExitOnOutOfMemoryError",
                "@" + file);
    }

    /** Not the folder itself: in the archive it also has the other programs' libraries, and may be read-only. */
    private static void copyLibraries(Path jar, Path app) throws IOException {
        Files.createDirectory(app.resolve("lib"));
        try (var program = new JarFile(jar.toFile())) {
            String classPath = program.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            for (String library : Splitter.on(' ').split(classPath)) {
                if (library.startsWith("lib/")) {
                    Files.copy(jar.resolveSibling(library), app.resolve(library));
                }
            }
        }
    }

    @Override
    public boolean probe() throws IOException {
        return Loopback.answersOk(instance.url().resolve("/actuator/health/readiness"));
    }

    private static String quote(String argument) {
        return '"' + argument.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
