package dev.relation.bench.intake;

import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Result;
import dev.relation.bench.report.Target;
import dev.relation.bench.report.Throughput;
import dev.relation.bench.request.Follow;
import dev.relation.bench.request.Traffic;
import dev.relation.bench.side.Side;
import dev.relation.bench.side.Stopwatch;
import dev.relation.bench.work.Measurement;
import dev.relation.stack.StackOptions;
import dev.relation.stack.member.Member;
import dev.relation.stack.plan.Extra;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Relation takes a burst of follows, and then the rival has its Neo4j to itself.
 *
 * @param rivalRound null if the rival is left out
 */
public record Intake(
        int messages, int heapMb, boolean events, @Nullable Duration rivalRound) {
    private static final Duration POLL = Duration.ofMillis(100);

    /** The heap is measured when so many tenths of the burst are durable. */
    private static final List<Integer> WEIGHINGS = List.of(1, 9);

    private record Taken(Throughput copied, Throughput durable, Map<String, List<Long>> course) {}

    public StackOptions stack(StackOptions usual, List<String> serverFlags) {
        return usual.withServerFlags(Stream.concat(serverFlags.stream(), Heap.flags(heapMb).stream())
                        .toList())
                .withExtras(Extra.KAFKA)
                .withServerSettings(Map.of("relation.kafka.events", Boolean.toString(events)));
    }

    /** The first throughput is Relation's until every copy had the burst, and the headline is that over the rival's best. */
    public Result run(Side side, Consumer<String> progress) throws InterruptedException {
        String title =
                "Messages into every copy, with events %s, against a query for each".formatted(events ? "on" : "off");
        return Measurement.result("intake", title, Target.atLeast(10), () -> measure(side, progress));
    }

    private Figures measure(Side side, Consumer<String> progress) throws InterruptedException {
        Supplier<Follow> follows =
                new Traffic(side.truth(), side.truth().graph().seed()).growth();
        Taken taken = burst(side, follows, progress);
        var rates = new ArrayList<>(List.of(taken.copied(), taken.durable()));
        Double ratio = null;
        try (var rival = new Rival(side, follows, progress)) {
            rival.requireEveryFollow();
            if (rivalRound != null) {
                progress.accept("The rival");
                // The server first, since it would write to the graph.
                side.stack().members().reversed().stream()
                        .filter(member -> !member.name().equals("neo4j"))
                        .forEach(Member::kill);
                List<Throughput> theirs = rival.measure(rivalRound);
                rates.addAll(theirs);
                ratio = taken.copied().perSecond()
                        / theirs.stream()
                                .mapToDouble(Throughput::perSecond)
                                .max()
                                .orElseThrow();
            }
        }
        return new Figures(ratio, rates, List.of(), Map.of(), taken.course());
    }

    private Taken burst(Side side, Supplier<Follow> follows, Consumer<String> progress) throws InterruptedException {
        side.catchUp();
        try (var topic = new Topic(side.stack().plan().kafka())) {
            progress.accept("Warming up");
            topic.release(follows, messages / 10);
            while (topic.committed() < messages / 10) {
                Thread.sleep(POLL);
            }
            side.catchUp();
            progress.accept("The burst");
            topic.release(follows, messages);
            Taken taken = time(side, topic, progress);
            topic.requireNoDeadLetters();
            side.requireEveryFollow();
            return taken;
        }
    }

    private Taken time(Side side, Topic topic, Consumer<String> progress) throws InterruptedException {
        var watch = new Stopwatch(side);
        var tenths = new Tenths(messages);
        var heap = new ArrayList<Long>();
        while (tenths.done() < 10) {
            Thread.sleep(POLL);
            long committed = topic.committed();
            tenths.note(committed, watch.seconds()).forEach(rate -> progress.accept("  %,d a second".formatted(rate)));
            while (heap.size() < WEIGHINGS.size() && tenths.done() >= WEIGHINGS.get(heap.size())) {
                heap.add(Heap.liveMb(side.stack().member("server")));
            }
        }
        Throughput durable = watch.read("relation, durable", messages);
        side.catchUp();
        Throughput copied = watch.read("relation, in every copy", messages);
        progress.accept(
                "  In every copy at %,.0f a second, with %s MB of live heap".formatted(copied.perSecond(), heap));
        return new Taken(
                copied, durable, new TreeMap<>(Map.of("perSecondByTenth", tenths.rates(), "liveHeapMb", heap)));
    }
}
