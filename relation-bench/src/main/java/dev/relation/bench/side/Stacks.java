package dev.relation.bench.side;

import dev.relation.bench.graph.GraphFile;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.request.Truth;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.StackException;
import dev.relation.stack.host.Tools;
import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Plan;
import dev.relation.stack.plan.Shape;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The stacks of one graph, in one folder. A kept stack is saved as it was loaded and each run works on a copy, so every
 * run begins with the same data.
 *
 * @param serverFlags JVM flags for both servers
 */
public record Stacks(Path folder, boolean keep, Jars jars, List<String> serverFlags, Consumer<String> progress) {
    private static final int SHARDS = 2;

    /**
     * Starts the service afresh on stores that hold the graph, with an empty Redis.
     *
     * @param changes to the usual stack, which apply once it is loaded; only leaving out Neo4j applies before
     */
    public Side start(Service service, Lists lists, EventLoop loop, UnaryOperator<StackOptions> changes)
            throws IOException, InterruptedException {
        var truth = new Truth(lists);
        Path home = home(service);
        boolean usual =
                changes.apply(StackOptions.defaults()).shapeFrom(Shape.DEFAULT).graph();
        Path saved = folder.resolve(service + (usual ? "-loaded" : "-loaded-without-graph"));
        // A run that was killed leaves its stack running.
        Stack.open(home, options(service)).ifPresent(Stack::purge);
        if (Files.exists(saved)) {
            progress.accept("Copying the loaded stores of " + service);
            // The disk would otherwise still be writing the copy when the first commits are timed.
            Folders.copyToDisk(saved, home);
        } else {
            progress.accept("Loading " + service);
            Folders.delete(home);
            Stack stack = up(home, usual ? options(service) : options(service).withoutGraph());
            switch (service) {
                case RELATION -> importGraph(lists, home);
                case BASELINE -> BaselineLoader.load(lists, stack.plan(), folder.resolve("rows.tsv"));
            }
            long missing = new Side(service, stack, truth, loop).missingFollows();
            if (missing != 0) {
                throw new StackException("the import left out " + missing + " follows");
            }
            stack.down();
            if (keep) {
                Path draft = folder.resolve("draft");
                Folders.copyToDisk(home, draft);
                Files.move(draft, saved);
            }
        }
        progress.accept("Starting " + service);
        Stack stack = up(home, changes.apply(options(service).withServerFlags(serverFlags)));
        BufferPools.fill(stack.plan());
        return new Side(service, stack, truth, loop);
    }

    /** Starts Relation without Neo4j, and imports a file. */
    public Stack startWith(Path file) throws IOException, InterruptedException {
        Stack stack = up(
                home(Service.RELATION), options(Service.RELATION).withoutGraph().withServerFlags(serverFlags));
        progress.accept("Importing");
        importFile(file, stack.home());
        return stack;
    }

    /** Ends whatever runs. A server is stopped gently, so that it can write out a profile, and kept logs stay. */
    public void close() throws IOException {
        for (Service service : Service.values()) {
            Stack.open(home(service), options(service)).ifPresent(stack -> {
                stack.member("server").stop();
                stack.members().forEach(Member::kill);
            });
        }
        if (!keep) {
            Folders.delete(folder);
        }
    }

    /** On ports that are free now, whichever the stack had when it was loaded. */
    private static Stack up(Path home, StackOptions options) {
        int port =
                Plan.generate(Plan.FREE_PORTS, options.shapeFrom(Shape.DEFAULT)).httpPort();
        return Stack.up(home, options.withPort(port));
    }

    private Path home(Service service) {
        return folder.resolve(service.toString());
    }

    private StackOptions options(Service service) {
        StackOptions options =
                StackOptions.defaults().withShards(SHARDS).withProgress(line -> progress.accept("  " + line));
        return service == Service.RELATION
                ? options.withServer(jars.server())
                : options.withServer(jars.baseline()).withoutGraph();
    }

    private void importGraph(Lists lists, Path home) throws IOException, InterruptedException {
        Path file = folder.resolve("graph.csv");
        GraphFile.write(lists.graph(), file);
        importFile(file, home);
        Files.delete(file);
    }

    private void importFile(Path file, Path home) throws IOException, InterruptedException {
        var command = new ProcessBuilder(
                Tools.java(),
                "-XX:+UseSerialGC",
                "-Xmx384m",
                "-Drelation.server.jar=" + jars.server(),
                "-jar",
                jars.cli().toString(),
                "import",
                file.toString());
        // These would send the graph to a service of the user's.
        command.environment().keySet().removeAll(List.of("RELATION_URL", "RELATION_TOKEN", "RELATION_AUTH_SECRET"));
        command.environment().put("RELATION_HOME", home.toString());
        Tools.run(command, folder.resolve("import.log"));
    }
}
