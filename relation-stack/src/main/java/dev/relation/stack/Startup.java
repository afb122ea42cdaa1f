package dev.relation.stack;

import dev.relation.stack.member.Member;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Starts members side by side, all or none: a failure or Ctrl-C ends those that were not running before. */
final class Startup {
    private Startup() {}

    static void run(List<Member> members, Consumer<String> progress) throws InterruptedException {
        List<Member> stopped = members.stream()
                .filter(member -> member.state() == Member.State.STOPPED)
                .toList();
        var settled = new CompletableFuture<Boolean>();
        Thread starter = Thread.currentThread();
        // The hook stays registered, since it cannot be removed during a shutdown; once settled it does nothing.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (!settled.isDone()) {
                starter.interrupt();
                settled.join();
            }
        }));
        try {
            startAll(members, progress);
        } catch (RuntimeException | InterruptedException e) {
            stopped.forEach(Member::kill);
            throw e;
        } finally {
            settled.complete(true);
        }
    }

    private static void startAll(List<Member> members, Consumer<String> progress) throws InterruptedException {
        try (var threads = Executors.newCachedThreadPool()) {
            var starts = new ExecutorCompletionService<Member>(threads);
            for (Member member : members) {
                var _ = starts.submit(member::start, member);
            }
            try {
                for (int i = 0; i < members.size(); i++) {
                    progress.accept(starts.take().get().name() + " is ready");
                }
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            } finally {
                threads.shutdownNow();
            }
        }
    }
}
