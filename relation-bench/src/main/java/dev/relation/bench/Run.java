package dev.relation.bench;

import dev.relation.bench.report.Result;
import dev.relation.bench.side.Jars;
import dev.relation.bench.side.Stacks;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives a job the stacks of a graph, and leaves nothing running, also after Ctrl-C. */
final class Run {
    interface Job {
        void run(Stacks stacks, EventLoop loop, Consumer<Result> results) throws IOException, InterruptedException;
    }

    private final String name;
    private final Job job;
    private final List<Result> results = new ArrayList<>();
    private final long start = System.nanoTime();

    /** Kept stores go in a folder of this name. */
    Run(String name, Job job) {
        this.name = name;
        this.job = job;
    }

    /** Without a folder to keep the stores in, they go in a temporary one. */
    List<Result> in(@Nullable Path keep, List<String> serverFlags) {
        try (var _ = new Interruptible()) {
            Io.attempt("finish the benchmark", () -> {
                Path folder = keep == null
                        ? Files.createTempDirectory("relation-bench-")
                        : Folders.createPrivate(keep.toAbsolutePath().resolve(name));
                var stacks = new Stacks(folder, keep != null, Jars.ofThisRun(), serverFlags, this::progress);
                Folders.whileLocked(folder.resolve("lock"), () -> measure(stacks));
            });
        }
        return List.copyOf(results);
    }

    private void measure(Stacks stacks) throws IOException, InterruptedException {
        var threads = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try {
            job.run(stacks, threads.next(), this::add);
        } finally {
            Interruptible.cleanUp(stacks::close);
            var _ = threads.shutdownGracefully();
        }
    }

    private void add(Result result) {
        if (result.failure() != null) {
            progress("  " + result.failure());
        }
        results.add(result);
    }

    private void progress(String line) {
        Duration spent = Duration.ofNanos(System.nanoTime() - start);
        System.err.printf("%2d:%02d  %s%n", spent.toMinutes(), spent.toSecondsPart(), line);
    }
}
