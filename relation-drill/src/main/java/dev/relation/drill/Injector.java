package dev.relation.drill;

import dev.relation.drill.fault.Fault;
import dev.relation.drill.history.Span;
import dev.relation.drill.load.Admin;
import dev.relation.drill.load.Topics;
import dev.relation.stack.Stack;
import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Instance;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Does faults to a stack. */
record Injector(Stack stack, Admin admin) {
    /** Returns once the member runs again. Gives how long other instances took over its lanes, or 0 if none had to. */
    long inject(Fault fault) throws InterruptedException {
        switch (fault.kind()) {
            case KILL -> {
                return takeOut(fault, Member::kill);
            }
            case FREEZE -> {
                return takeOut(fault, Member::freeze);
            }
            case STOP -> {
                return takeOut(fault, Member::stop);
            }
            case WIPE -> member(fault).wipe();
            case RESTORE -> member(fault).restore();
            case REBUILD -> admin.rebuild(fault.target());
            case PROMOTE -> stack.promote(fault.target());
            case REWIND -> {
                try (var topics = new Topics(stack.plan().kafka())) {
                    topics.rewindCommands();
                }
            }
        }
        return 0;
    }

    /** An instance stays out until the others have done without it, so that its return cannot pass for a takeover. */
    private long takeOut(Fault fault, Consumer<Member> how) throws InterruptedException {
        Member member = member(fault);
        how.accept(member);
        long out = Span.now();
        List<Instance> others = stack.plan().instances().stream()
                .filter(instance -> !instance.name().equals(member.name()))
                .toList();
        long takeoverMs = fault.takesOutAServer() && !others.isEmpty() ? admin.awaitTakeover(others, out) : 0;
        Thread.sleep(fault.hold().minus(Duration.ofMillis(Span.since(out).millis())));
        member.start();
        return takeoverMs;
    }

    private Member member(Fault fault) {
        return fault.target().equals(Fault.REDIS_PRIMARY) ? stack.redisPrimary() : stack.member(fault.target());
    }
}
