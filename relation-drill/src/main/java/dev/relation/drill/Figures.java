package dev.relation.drill;

import dev.relation.drill.check.Promise;
import dev.relation.drill.check.Violation;
import dev.relation.drill.fault.Fault;
import dev.relation.drill.history.Answer;
import dev.relation.drill.history.History;
import dev.relation.drill.history.Move;
import dev.relation.drill.history.Outage;
import dev.relation.drill.history.Read;
import dev.relation.drill.history.Span;
import dev.relation.drill.history.Write;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of a drill. A read is one request, so a walk counts once for each page.
 *
 * @param faults by name, the milliseconds from when the member ran again until all had caught up, shortest first
 * @param calls those of the clients, without the audits
 * @param lostWrites violations of P1
 * @param drift violations of P2 and P3
 * @param excusedReads those that failed while a server was out, or carried a token while a shard was
 * @param slowestRefusalMs the longest that a write waited for its 503 while a shard was out
 * @param slowestTakeoverMs the longest until other instances had the lanes of one that was out, or 0 if none had to
 * @param queuedWrites the acknowledged writes that went in through Kafka
 * @param events those that were replayed
 * @param searches those that were compared with the lists
 * @param move absent unless a shard was added
 * @param readsWithCopyOut reads from when Redis or Neo4j was killed or frozen until it had caught up, which the last
 *     three figures are about
 */
public record Figures(
        Map<String, List<Long>> faults,
        long seconds,
        long calls,
        long acknowledgedWrites,
        long writesInDoubt,
        long reads,
        long labelledStale,
        long auditedAnswers,
        long lostWrites,
        long drift,
        long excusedReads,
        long slowestRefusalMs,
        long slowestTakeoverMs,
        long queuedWrites,
        long events,
        long searches,
        @Nullable MoveFigures move,
        long readsWithCopyOut,
        long failedReads,
        long slowReads,
        long slowestReadMs) {
    static final long SLOW_MS = 500;

    /** The writes are those that were made during the move and outside every fault. */
    public record MoveFigures(long millis, long writes, long slowestWriteMs) {
        static final long PAUSE_MS = 1000;

        private static MoveFigures of(Move move, History history) {
            var writes = history.writes().stream()
                    .map(Write::span)
                    .filter(move.span()::overlaps)
                    .filter(during(history, _ -> true).negate())
                    .mapToLong(Span::millis)
                    .summaryStatistics();
            return new MoveFigures(move.span().millis(), writes.getCount(), Math.max(0, writes.getMax()));
        }

        boolean missedTarget() {
            return slowestWriteMs >= PAUSE_MS;
        }
    }

    boolean missedATarget() {
        return slowReads > 0 || (move != null && move.missedTarget());
    }

    static Figures of(History history, List<Violation> violations) {
        List<Read.Call> reads =
                history.reads().stream().flatMap(read -> read.calls().stream()).toList();
        List<Span> failed = history.reads().stream()
                .filter(read -> read.answer() instanceof Answer.Failed)
                .map(read -> read.calls().getLast().span())
                .toList();
        Predicate<Span> copyIsOut = during(history, Fault::takesOutACopy);
        Predicate<Span> shardIsOut = during(history, Fault::takesOutAShard);
        Predicate<Span> serverIsOut = during(history, Fault::takesOutAServer);
        List<Long> latencies = reads.stream()
                .map(Read.Call::span)
                .filter(copyIsOut)
                .map(Span::millis)
                .toList();
        var times = reads.stream().mapToLong(call -> call.span().start()).summaryStatistics();
        return new Figures(
                recoveries(history),
                new Span(times.getMin(), times.getMax()).millis() / 1000,
                (long) reads.size() + history.writes().size(),
                count(history.writes(), write -> write.status().isOk()),
                count(history.writes(), write -> write.status().isInDoubt()),
                reads.size(),
                count(reads, call -> call.staleMs() > 0),
                history.audits().stream()
                        .mapToLong(audit ->
                                (long) audit.truth().size() + audit.copies().size())
                        .sum(),
                count(violations, violation -> violation.promise() == Promise.P1),
                count(violations, violation -> violation.promise() == Promise.P2 || violation.promise() == Promise.P3),
                count(
                        history.reads(),
                        read -> read.answer() instanceof Answer.Failed
                                && (read.hasToken() ? serverIsOut.or(shardIsOut) : serverIsOut)
                                        .test(read.calls().getLast().span())),
                history.writes().stream()
                        .filter(write -> write.status().http() == 503)
                        .map(Write::span)
                        .filter(shardIsOut)
                        .mapToLong(Span::millis)
                        .max()
                        .orElse(0),
                history.outages().stream().mapToLong(Outage::takeoverMs).max().orElse(0),
                count(
                        history.writes(),
                        write -> write.status().isOk() && write.instance().equals(Write.QUEUE)),
                history.published().map(published -> published.events().size()).orElse(0),
                history.searched().map(searched -> searched.searches().size()).orElse(0),
                history.move().map(move -> MoveFigures.of(move, history)).orElse(null),
                latencies.size(),
                count(failed, copyIsOut),
                count(latencies, millis -> millis > SLOW_MS),
                latencies.stream().max(Long::compare).orElse(0L));
    }

    private static Map<String, List<Long>> recoveries(History history) {
        return history.outages().stream()
                .sorted(Comparator.comparingLong(Outage::recoveryMs))
                .collect(Collectors.groupingBy(
                        outage -> outage.fault().name(),
                        TreeMap::new,
                        Collectors.mapping(Outage::recoveryMs, Collectors.toList())));
    }

    private static Predicate<Span> during(History history, Predicate<Fault> kind) {
        List<Span> spans = history.outages().stream()
                .filter(outage -> kind.test(outage.fault()))
                .map(Outage::span)
                .toList();
        return span -> spans.stream().anyMatch(span::overlaps);
    }

    private static <T> long count(List<T> all, Predicate<T> which) {
        return all.stream().filter(which).count();
    }
}
