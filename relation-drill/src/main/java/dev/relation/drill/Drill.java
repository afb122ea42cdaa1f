package dev.relation.drill;

import com.google.common.collect.Lists;
import dev.relation.drill.check.Checker;
import dev.relation.drill.check.Violation;
import dev.relation.drill.fault.Fault;
import dev.relation.drill.history.History;
import dev.relation.drill.history.Outage;
import dev.relation.drill.history.Recorder;
import dev.relation.drill.history.Span;
import dev.relation.drill.load.Admin;
import dev.relation.drill.load.Http;
import dev.relation.drill.load.Workload;
import dev.relation.stack.Stack;
import dev.relation.stack.StackOptions;
import dev.relation.stack.host.StackException;
import dev.relation.stack.member.Member;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Injects faults one at a time into a stack under load, and has the checker judge what the clients saw. The seed fixes
 * the faults and each client's choices, though not how they interleave.
 *
 * @param options names the server's jar, and takes the progress
 * @param rate about how many calls a second the clients make
 */
public record Drill(StackOptions options, long seed, int rate, List<Fault> faults) {
    /** Lets a new server compile its code before the first fault. */
    private static final Duration WARM_UP = Duration.ofSeconds(8);

    /** Lets the caches fill between two faults. */
    private static final Duration CALM = Duration.ofMillis(500);

    private static final int FAULTS_PER_BACKUP = 6;

    /** Runs on a stack of its own, and keeps that stack's logs if the report has something to explain. */
    public Report run() throws IOException, InterruptedException {
        return Scratch.run(options, stack -> {
            History history = record(stack);
            List<Violation> violations = Checker.check(history);
            Figures figures = Figures.of(history, violations);
            boolean isClean = violations.isEmpty() && figures.slowReads() == 0;
            return new Report(
                    seed,
                    figures,
                    violations,
                    isClean ? null : keepEvidence(stack, history, violations).toString());
        });
    }

    private History record(Stack stack) throws InterruptedException {
        var recorder = new Recorder();
        try (var http = new Http(stack.plan())) {
            var admin = new Admin(http, recorder);
            admin.awaitRecovery().ifPresent(obstacle -> {
                throw new StackException("the new stack did not settle: " + obstacle);
            });
            try (var workload = new Workload(admin, seed)) {
                workload.start(rate);
                Thread.sleep(WARM_UP);
                for (int n = 0; n < faults.size(); n++) {
                    if (n % FAULTS_PER_BACKUP == 0) {
                        stack.member("redis").backup();
                        stack.member("neo4j").backup();
                    }
                    Thread.sleep(CALM);
                    if (!endure(n, stack, admin, workload)) {
                        break;
                    }
                }
            }
        }
        return recorder.history();
    }

    /** Injects a fault, waits for the recovery and audits it. Says whether the service came back. */
    private boolean endure(int n, Stack stack, Admin admin, Workload workload) throws InterruptedException {
        Fault fault = faults.get(n);
        long began = Span.now();
        inject(fault, stack, admin);
        long mended = Span.now();
        Optional<String> obstacle = admin.awaitRecovery();
        long recovered = Span.now();
        List<String> complaints = new ArrayList<>();
        if (obstacle.isEmpty()) {
            // Under load, since a verification must not take a write under way for a difference.
            complaints.addAll(admin.verifyCelebrity());
            complaints.addAll(workload.audit(n == faults.size() - 1));
        }
        obstacle.ifPresent(complaints::add);
        var outage = new Outage(fault, began, mended, recovered, List.copyOf(complaints));
        admin.recorder().add(outage);
        options.progress()
                .accept("%d/%d %s: %s"
                        .formatted(
                                n + 1,
                                faults.size(),
                                outage,
                                complaints.isEmpty() ? "caught up in " + outage.recoveryMs() + " ms" : complaints));
        return obstacle.isEmpty();
    }

    /** Returns once the member runs again. */
    private static void inject(Fault fault, Stack stack, Admin admin) throws InterruptedException {
        switch (fault.kind()) {
            case KILL -> takeOut(fault, stack, Member::kill);
            case FREEZE -> takeOut(fault, stack, Member::freeze);
            case STOP -> takeOut(fault, stack, Member::stop);
            case WIPE -> stack.member(fault.target()).wipe();
            case RESTORE -> stack.member(fault.target()).restore();
            case REBUILD -> admin.rebuild(fault.target());
        }
    }

    private static void takeOut(Fault fault, Stack stack, Consumer<Member> how) throws InterruptedException {
        Member member = stack.member(fault.target());
        how.accept(member);
        Thread.sleep(fault.hold());
        member.start();
    }

    private Path keepEvidence(Stack stack, History history, List<Violation> violations) throws IOException {
        Path folder = Files.createTempDirectory("relation-drill-seed-" + seed + "-");
        for (Member member : stack.members()) {
            Files.copy(member.log(), folder.resolve(member.name() + ".log"));
        }
        Files.write(folder.resolve("violations.txt"), Lists.transform(violations, Violation::toString));
        Stream<String> events = Stream.of(history.writes(), history.reads())
                .flatMap(List::stream)
                .map(Object::toString);
        Stream<String> outages = history.outages().stream().map(outage -> outage.span() + " " + outage.fault());
        Files.write(
                folder.resolve("history.txt"),
                Stream.concat(events, outages).sorted().toList());
        return folder;
    }
}
