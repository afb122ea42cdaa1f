package dev.relation.stack.install;

import com.google.common.collect.Lists;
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
 * A server's jars, from the Maven repositories of the user's settings.xml, fetched on first use.
 *
 * @param artifacts each as group:artifact:version
 */
public record MavenProgram(String name, String version, List<String> artifacts) {
    /** Neo4j Community is under the GPL, so it runs as a process of its own, and is never linked or shipped. */
    public static final MavenProgram NEO4J = of("neo4j", "org.neo4j:neo4j", "2026.08.1");

    /** The broker names no logger of its own. */
    public static final MavenProgram KAFKA = of(
            "kafka",
            "org.apache.kafka:kafka_2.13",
            "4.3.1",
            "org.slf4j:slf4j-api:2.0.20",
            "org.slf4j:slf4j-simple:2.0.20");

    /** The release that relation-analytics is compiled against. GraphX brings the core; Spark SQL is not needed. */
    public static final MavenProgram SPARK = of("spark", "org.apache.spark:spark-graphx_2.13", "4.3.0");

    private static MavenProgram of(String name, String artifact, String version, String... others) {
        return new MavenProgram(name, version, Lists.asList(artifact + ":" + version, others));
    }

    public String classPath(Cache cache) throws IOException, InterruptedException {
        return jars(cache) + "/*";
    }

    /** The folder that holds them. */
    public Path jars(Cache cache) throws IOException, InterruptedException {
        return cache.get(name + "-" + version, this::install);
    }

    private void install(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (ArtifactResult result : resolve()) {
            Artifact jar = result.getArtifact();
            Files.copy(
                    jar.getFile().toPath(),
                    folder.resolve(jar.getGroupId() + "." + jar.getFile().getName()));
        }
    }

    private List<ArtifactResult> resolve() throws IOException {
        var overrides = ContextOverrides.create().withUserSettings(true).build();
        try (Context maven = Runtimes.INSTANCE.getRuntime().create(overrides)) {
            List<Dependency> roots = artifacts.stream()
                    .map(artifact -> new Dependency(new DefaultArtifact(artifact), "runtime"))
                    .toList();
            var request = new CollectRequest(roots, List.of(), maven.remoteRepositories());
            return maven.repositorySystem()
                    .resolveDependencies(maven.repositorySystemSession(), new DependencyRequest(request, null))
                    .getArtifactResults();
        } catch (DependencyResolutionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
