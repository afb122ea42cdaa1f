package dev.relation.stack.install;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/**
 * Neo4j Community, from the Maven repositories of the user's settings.xml. It is under the GPL, so it is fetched on
 * first use and run as a process of its own, never linked or shipped.
 */
public final class Neo4jJars {
    public static final String VERSION = "2026.08.1";

    private Neo4jJars() {}

    public static String classPath(Cache cache) throws IOException, InterruptedException {
        return cache.get("neo4j-" + VERSION, Neo4jJars::install) + "/*";
    }

    private static void install(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (ArtifactResult result : resolve()) {
            Artifact jar = result.getArtifact();
            Files.copy(
                    jar.getFile().toPath(),
                    folder.resolve(jar.getGroupId() + "." + jar.getFile().getName()));
        }
    }

    private static List<ArtifactResult> resolve() throws IOException {
        var overrides = ContextOverrides.create().withUserSettings(true).build();
        try (Context maven = Runtimes.INSTANCE.getRuntime().create(overrides)) {
            var neo4j = new Dependency(new DefaultArtifact("org.neo4j:neo4j:" + VERSION), "runtime");
            var request = new CollectRequest(List.of(neo4j), List.of(), maven.remoteRepositories());
            return maven.repositorySystem()
                    .resolveDependencies(maven.repositorySystemSession(), new DependencyRequest(request, null))
                    .getArtifactResults();
        } catch (DependencyResolutionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
