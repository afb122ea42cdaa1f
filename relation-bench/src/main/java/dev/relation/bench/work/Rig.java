package dev.relation.bench.work;

import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Latency;
import dev.relation.bench.report.Throughput;
import dev.relation.bench.request.Request;
import dev.relation.bench.request.Request.Signed;
import dev.relation.bench.request.Traffic;
import dev.relation.bench.side.Service;
import dev.relation.bench.side.Side;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The running sides, and the procedure by which loads on them are compared. */
public final class Rig {
    private static final Duration WINDOW = Duration.ofSeconds(4);

    private final List<Side> sides;
    private final Schedule schedule;
    private final Consumer<String> progress;
    private final Set<Service> warmed = EnumSet.noneOf(Service.class);
    private final Set<String> warmedCode = new HashSet<>();
    private final Map<Service, Long> streams = new HashMap<>();
    private String code = "";

    /** Relation, if it runs, is the first side. */
    public Rig(List<Side> sides, Schedule schedule, Consumer<String> progress) {
        this.sides = List.copyOf(sides);
        this.schedule = schedule;
        this.progress = progress;
    }

    /** Waits for the copies. */
    long missingFollows() throws InterruptedException {
        return sides.getFirst().missingFollows();
    }

    /** Names the code that the loads to come will keep busy. */
    void exercise(String code) {
        this.code = code;
    }

    Side relation() {
        return sides.getFirst();
    }

    Schedule schedule() {
        return schedule;
    }

    /** Draws that are new to this side, so that none repeats what an earlier work has left in a cache. */
    Traffic traffic(Side side) {
        return new Traffic(side.truth(), side.truth().graph().seed() + streams.merge(side.service(), 1L, Long::sum));
    }

    /** REST calls with a service token. */
    Contender service(String name, Side side, Function<Traffic, Supplier<Request>> requests) {
        return new Contender(name, side, side::rest, asService(side, requests.apply(traffic(side))));
    }

    static Supplier<Signed> asService(Side side, Supplier<Request> requests) {
        String token = side.tokens().service();
        return () -> requests.get().signed(token);
    }

    Figures againstBaseline(Function<Traffic, Supplier<Request>> requests) throws InterruptedException {
        return againstBaseline((side, traffic) -> asService(side, requests.apply(traffic)));
    }

    Figures againstBaseline(BiFunction<Side, Traffic, Supplier<Signed>> requests) throws InterruptedException {
        return compare(sides.stream()
                .map(side -> new Contender("" + side.service(), side, side::rest, requests.apply(side, traffic(side))))
                .toList());
    }

    /** The headline is the first's requests per CPU-second over the second's. Latency is at half the slower's peak. */
    Figures compare(List<Contender> contenders) throws InterruptedException {
        List<Throughput> peaks = peaks(contenders);
        int rate = half(peaks.stream().mapToDouble(Throughput::perSecond).min().orElseThrow());
        var latency = new ArrayList<Latency>();
        for (Contender contender : contenders) {
            latency.add(contender.latency(rate, schedule.round()));
        }
        Double ratio = peaks.size() == 2
                ? peaks.getFirst().perCpuSecond() / peaks.getLast().perCpuSecond()
                : null;
        return new Figures(ratio, peaks, latency, Map.of());
    }

    /** Warms each up, and then gives them turns, with each round in the opposite order of the last. */
    List<Throughput> peaks(List<Contender> contenders) throws InterruptedException {
        for (Contender contender : contenders) {
            warmUp(contender);
        }
        var totals = new HashMap<String, Throughput>();
        for (int round = 0; round < schedule.rounds(); round++) {
            for (Contender contender : round % 2 == 0 ? contenders : contenders.reversed()) {
                totals.merge(contender.name(), run("round", contender, schedule.round()), Throughput::plus);
            }
        }
        return contenders.stream().map(Contender::name).map(totals::get).toList();
    }

    /** A rate can look level while the compiler is at work, so a new JVM rehearses for half the limit, and new code for a quarter. */
    void warmUp(Contender contender) throws InterruptedException {
        long limit = schedule.warmUp().toNanos();
        Service service = contender.side().service();
        long forCode = warmedCode.add(service + " " + code) ? limit / 4 : 0;
        long rehearsal = warmed.add(service) ? limit / 2 : forCode;
        var rates = new ArrayList<Double>();
        long start = System.nanoTime();
        contender.rehearse(Duration.ofNanos(rehearsal));
        for (long spent = 0;
                spent < limit && (spent < rehearsal * 3 / 2 || !isLevel(rates));
                spent = System.nanoTime() - start) {
            Duration length = Duration.ofNanos(Math.min(WINDOW.toNanos(), limit));
            rates.add(run("warm-up", contender, length).perCpuSecond());
        }
    }

    /** Whether neither of the last two rates beats the best before them by over 3%. */
    static boolean isLevel(List<Double> rates) {
        int earlier = rates.size() - 2;
        return earlier > 0
                && Collections.max(rates.subList(earlier, rates.size()))
                        <= 1.03 * Collections.max(rates.subList(0, earlier));
    }

    static int half(double perSecond) {
        return (int) Math.max(10, Math.round(perSecond / 20) * 10);
    }

    private Throughput run(String phase, Contender contender, Duration length) throws InterruptedException {
        Throughput run = contender.round(length);
        progress.accept("  %s, %s: %,.0f per CPU-second, %,.0f a second"
                .formatted(contender.name(), phase, run.perCpuSecond(), run.perSecond()));
        return run;
    }
}
