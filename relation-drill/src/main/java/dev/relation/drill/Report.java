package dev.relation.drill;

import dev.relation.drill.check.Promise;
import dev.relation.drill.check.Violation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a drill found. A slow read, or a slow write during a move, is a missed target, and no violation.
 *
 * @param evidence the folder with the logs and the history, if there is anything to explain
 */
public record Report(
        long seed,
        Figures figures,
        List<Violation> violations,
        @Nullable String evidence) {
    private static final int SHOWN_OF_A_PROMISE = 5;

    public String text() {
        List<String> lines =
                new ArrayList<>(List.of("%-20s %5s   Caught up in: median, longest".formatted("Fault", "Times")));
        figures.faults().forEach((name, millis) -> {
            lines.add("%-20s %5d   %d ms, %d ms"
                    .formatted(name, millis.size(), millis.get(millis.size() / 2), millis.getLast()));
        });
        lines.add("");
        lines.add("Seed %d: %d calls in %d s, and %d answers audited"
                .formatted(seed, figures.calls(), figures.seconds(), figures.auditedAnswers()));
        lines.add("Writes: %d acknowledged, %d lost, %d in doubt; the slowest 503 with a shard out took %d ms"
                .formatted(
                        figures.acknowledgedWrites(),
                        figures.lostWrites(),
                        figures.writesInDoubt(),
                        figures.slowestRefusalMs()));
        lines.add("Reads: %d, of which %d were labelled stale and %d failed for want of a server or a token's shard"
                .formatted(figures.reads(), figures.labelledStale(), figures.excusedReads()));
        lines.add("With Redis or Neo4j out: %d reads, %d failed, %d over %d ms%s; the slowest took %d ms"
                .formatted(
                        figures.readsWithCopyOut(),
                        figures.failedReads(),
                        figures.slowReads(),
                        Figures.SLOW_MS,
                        figures.slowReads() > 0 ? " (a missed target)" : "",
                        figures.slowestReadMs()));
        if (figures.slowestTakeoverMs() > 0) {
            lines.add("With an instance out: every lane was going again within %d ms"
                    .formatted(figures.slowestTakeoverMs()));
        }
        if (figures.events() > 0) {
            lines.add("Kafka: %d of the writes went in as commands, and %d events were replayed"
                    .formatted(figures.queuedWrites(), figures.events()));
        }
        if (figures.searches() > 0) {
            lines.add("Search: %d searches were compared with the lists".formatted(figures.searches()));
        }
        Figures.MoveFigures move = figures.move();
        if (move != null) {
            lines.add("The move took %d ms; of its %d writes outside faults, the slowest took %d ms%s"
                    .formatted(
                            move.millis(),
                            move.writes(),
                            move.slowestWriteMs(),
                            move.missedTarget() ? " (a missed target)" : ""));
        }
        lines.add("Drift: " + figures.drift());
        lines.add(violations.isEmpty() ? "Every promise held." : "Violations: " + violations.size());
        for (Promise promise : Promise.values()) {
            violations.stream()
                    .filter(violation -> violation.promise() == promise)
                    .limit(SHOWN_OF_A_PROMISE)
                    .forEach(violation -> lines.add("  " + violation));
        }
        if (evidence != null) {
            lines.add("The logs, the history and any violations are in " + evidence);
        }
        return String.join("\n", lines);
    }
}
