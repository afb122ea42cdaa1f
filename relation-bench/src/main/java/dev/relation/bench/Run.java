package dev.relation.bench;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.graph.Lists;
import dev.relation.bench.report.Report;
import dev.relation.bench.report.Result;
import dev.relation.bench.side.Jars;
import dev.relation.bench.side.Service;
import dev.relation.bench.side.Side;
import dev.relation.bench.side.Stacks;
import dev.relation.bench.work.Rig;
import dev.relation.bench.work.Schedule;
import dev.relation.bench.work.Work;
import dev.relation.stack.host.Folders;
import dev.relation.stack.host.Interruptible;
import dev.relation.stack.host.Io;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Starts the sides, does the works, and leaves nothing running, also after Ctrl-C. */
final class Run {
    private final Graph graph;
    private final Set<Service> services;
    private final Set<Work> works;
    private final Schedule schedule;
    private final List<Result> results = new ArrayList<>();
    private final long start = System.nanoTime();

    Run(Graph graph, Set<Service> services, Set<Work> works, Schedule schedule) {
        this.graph = graph;
        this.services = services;
        this.works = works;
        this.schedule = schedule;
    }

    /** Without a folder to keep the stores in, they go in a temporary one. */
    Report in(@Nullable Path keep, List<String> serverFlags) {
        try (var _ = new Interruptible()) {
            Io.attempt("finish the benchmark", () -> {
                Path folder = keep == null
                        ? Files.createTempDirectory("relation-bench-")
                        : Folders.createPrivate(
                                keep.toAbsolutePath().resolve(graph.follows() + "-follows-seed-" + graph.seed()));
                var stacks = new Stacks(folder, keep != null, Jars.ofThisRun(), serverFlags, this::progress);
                Folders.whileLocked(folder.resolve("lock"), () -> measure(stacks));
            });
        }
        return new Report(
                graph.follows(),
                graph.users(),
                graph.seed(),
                Runtime.getRuntime().availableProcessors(),
                Math.toIntExact(schedule.round().toSeconds()),
                schedule.rounds(),
                List.copyOf(results));
    }

    private void measure(Stacks stacks) throws IOException, InterruptedException {
        var threads = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try {
            var rig = new Rig(startSides(stacks, threads.next()), schedule, this::progress);

            for (Work work : works) {
                progress(work.toString());
                Result result = work.run(rig);
                if (result.failure() != null) {
                    progress("  " + result.failure());
                }
                results.add(result);
            }
        } finally {
            // On another thread, where the interrupt cannot cut it short.
            CompletableFuture.runAsync(() -> Io.attempt("clean up", stacks::close))
                    .join();
            var _ = threads.shutdownGracefully();
        }
    }

    private List<Side> startSides(Stacks stacks, EventLoop loop) throws IOException, InterruptedException {
        var lists = new Lists(graph);
        var sides = new ArrayList<Side>();
        for (Service service : services) {
            sides.add(stacks.start(service, lists, loop));
        }
        return sides;
    }

    private void progress(String line) {
        Duration spent = Duration.ofNanos(System.nanoTime() - start);
        System.err.printf("%2d:%02d  %s%n", spent.toMinutes(), spent.toSecondsPart(), line);
    }
}
