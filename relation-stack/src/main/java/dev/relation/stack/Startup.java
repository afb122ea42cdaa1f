package dev.relation.stack;

import dev.relation.stack.host.Interruptible;
import dev.relation.stack.member.Member;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Starts members side by side, all or none: a failure or Ctrl-C ends those that were not running before. */
final class Startup {
    private Startup() {}

    /** Each wave is ready before the next begins. */
    static void run(List<List<Member>> waves, Consumer<String> progress) throws InterruptedException {
        List<Member> stopped = waves.stream()
                .flatMap(List::stream)
                .filter(member -> member.state() == Member.State.STOPPED)
                .toList();
        try (var _ = new Interruptible()) {
            try {
                for (List<Member> wave : waves) {
                    startAll(wave, progress);
                }
            } catch (RuntimeException | InterruptedException e) {
                stopped.forEach(Member::kill);
                throw e;
            }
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
