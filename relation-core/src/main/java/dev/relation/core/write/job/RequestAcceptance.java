package dev.relation.core.write.job;

import com.google.common.collect.Lists;
import dev.relation.core.edge.Pair;
import dev.relation.core.paging.Chunks;
import dev.relation.core.paging.Entry;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.write.EdgeWriter;
import dev.relation.core.write.Outcome;
import dev.relation.core.write.rule.Change;
import dev.relation.core.write.rule.Command;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Accepts the pending requests of a user who has gone public. */
final class RequestAcceptance {
    private final JobStore store;
    private final EdgeWriter writer;

    RequestAcceptance(JobStore store, EdgeWriter writer) {
        this.store = store;
        this.writer = writer;
    }

    void run(long user) {
        // Every chunk is tried, so that requests from a dead shard hold up no others.
        List<RefusedException> failures = Chunks.<JobStore.Request>walk(
                        last -> store.requestsToAccept(user, last == null ? Entry.TOP : last.entry(), Chunks.SIZE))
                .flatMap(requests -> accept(user, requests).stream())
                .toList();
        if (!failures.isEmpty()) {
            throw failures.getFirst();
        }
    }

    /** A request whose version has moved was cancelled, or the mirror is about to deliver it again. */
    private Optional<RefusedException> accept(long user, List<JobStore.Request> requests) {
        List<Command> commands = Lists.transform(
                requests,
                request -> new Command(
                        new Pair(request.entry().userId(), user),
                        new Change.Accept(true),
                        OptionalLong.of(request.version())));
        for (Outcome outcome : writer.writeAll(commands)) {
            if (outcome instanceof Outcome.Refused(RefusedException reason) && reason.isUnavailable()) {
                return Optional.of(reason);
            }
        }
        return Optional.empty();
    }
}
