package dev.relation.drill;

import dev.relation.drill.check.Checker;
import dev.relation.drill.check.Violation;
import dev.relation.drill.fault.Fault;
import dev.relation.drill.fault.Schedule;
import dev.relation.drill.history.History;
import dev.relation.drill.history.Outage;
import dev.relation.drill.history.Recorder;
import dev.relation.drill.history.Span;
import dev.relation.drill.load.Admin;
import dev.relation.drill.load.Http;
import dev.relation.drill.load.Workload;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.host.Interruptible;
import dev.relation.stack.host.StackException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Injects faults one at a time into a stack under load, and has the checker judge what the clients saw. The seed fixes
 * the faults and each client's choices, though not how they interleave.
 *
 * @param options names the server's jar and the stack's shape, and takes the progress
 * @param rate about how many calls a second the clients make
 * @param addsShard whether a third shard is added: after a third of the faults, or before the first that is done to it
 */
public record Drill(StackOptions options, long seed, int rate, List<Fault> faults, boolean addsShard) {
    /** Lets a new server compile its code before the first fault. */
    private static final Duration WARM_UP = Duration.ofSeconds(8);

    /** Lets the caches fill between two faults. */
    private static final Duration CALM = Duration.ofMillis(500);

    /** The longest that a move goes undisturbed. The seed picks how long, and so which step a fault meets. */
    private static final int HEAD_START_MS = 3000;

    private static final int FAULTS_PER_BACKUP = 6;

    /** Runs on a stack of its own, and keeps that stack's logs if the report has something to explain. */
    public Report run() throws IOException, InterruptedException {
        try (var _ = new Interruptible()) {
            Path home = Files.createTempDirectory("relation-drill-");
            try {
                return runOn(Stack.up(home, options.withFreePorts().withShards(2)));
            } finally {
                Interruptible.cleanUp(() -> Stack.open(home, options).ifPresent(Stack::purge));
            }
        }
    }

    private Report runOn(Stack stack) throws IOException, InterruptedException {
        History history = record(stack);
        List<Violation> violations = Checker.check(history);
        Figures figures = Figures.of(history, violations);
        boolean isClean = violations.isEmpty() && !figures.missedATarget();
        String evidence =
                isClean ? null : Evidence.keep(seed, stack, history, violations).toString();
        return new Report(seed, figures, violations, evidence);
    }

    private History record(Stack stack) throws InterruptedException {
        var recorder = new Recorder();
        if (addsShard) {
            // Setting up a MySQL server takes the cores for seconds, which would pass for slowness of the service.
            stack.addShard();
        }
        try (var http = new Http(stack.plan())) {
            var admin = new Admin(http, recorder);
            admin.awaitRecovery().ifPresent(obstacle -> {
                throw new StackException("the new stack did not settle: " + obstacle);
            });
            try (var workload = new Workload(admin, stack.plan(), seed);
                    var growth = new Growth(stack, admin)) {
                workload.start(rate);
                Thread.sleep(WARM_UP);
                boolean isWell = true;
                for (int n = 0; isWell && n < faults.size(); n++) {
                    if (n % FAULTS_PER_BACKUP == 0) {
                        stack.member("redis").backup();
                        stack.member("neo4j").backup();
                    }
                    Thread.sleep(CALM);
                    if (addsShard && n == faultsBeforeGrowth()) {
                        options.progress().accept("Adding " + Schedule.ADDED_SHARD);
                        growth.begin();
                        Thread.sleep(new Random(seed).nextInt(HEAD_START_MS));
                    }
                    isWell = endure(n, new Injector(stack, admin), workload, growth);
                }
            }
        }
        return recorder.history();
    }

    private long faultsBeforeGrowth() {
        return faults.stream()
                .limit(faults.size() / 3)
                .takeWhile(fault -> !fault.target().equals(Schedule.ADDED_SHARD))
                .count();
    }

    /** Injects a fault, waits for the recovery and audits it. Says whether the service came back. */
    private boolean endure(int n, Injector injector, Workload workload, Growth growth) throws InterruptedException {
        Admin admin = injector.admin();
        Fault fault = faults.get(n);
        boolean isLast = n == faults.size() - 1;
        long began = Span.now();
        long takeoverMs = injector.inject(fault);
        long mended = Span.now();
        Optional<String> obstacle = admin.awaitRecovery();
        long recovered = Span.now();
        if (isLast || obstacle.isPresent()) {
            growth.finish();
        }
        List<String> complaints = new ArrayList<>();
        if (obstacle.isEmpty()) {
            // Under load, since a verification must not take a write under way for a difference.
            complaints.addAll(admin.verifyCelebrity());
            complaints.addAll(workload.audit(isLast));
        }
        obstacle.ifPresent(complaints::add);
        var outage = new Outage(fault, began, mended, recovered, takeoverMs, List.copyOf(complaints));
        admin.recorder().add(outage);
        options.progress()
                .accept("%d/%d %s: %s%s"
                        .formatted(
                                n + 1,
                                faults.size(),
                                outage,
                                takeoverMs > 0 ? "taken over in " + takeoverMs + " ms, " : "",
                                complaints.isEmpty() ? "caught up in " + outage.recoveryMs() + " ms" : complaints));
        return obstacle.isEmpty();
    }
}
