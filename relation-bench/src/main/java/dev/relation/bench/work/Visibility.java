package dev.relation.bench.work;

import dev.relation.bench.load.Calls;
import dev.relation.bench.load.Client;
import dev.relation.bench.load.Load;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Latency;
import dev.relation.bench.report.Throughput;
import dev.relation.bench.request.Check;
import dev.relation.bench.request.Follow;
import dev.relation.bench.request.Request;
import dev.relation.bench.request.Traffic;
import dev.relation.bench.side.Side;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.HdrHistogram.Histogram;

/**
 * While follows arrive at half their peak rate, probes make one more each and poll the copies for it. A probe asks a
 * copy only once the one before has the follow, which keeps the polling light and makes each figure an upper bound.
 */
final class Visibility {
    private static final int PROBES_A_SECOND = 10;
    private static final Duration LEAST_PAUSE = Duration.ofMillis(2);
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final List<String> STORES = List.of("mysql", "redis", "neo4j");
    private static final List<String> STAGES = List.of("in the follower table", "and in Redis", "and in Neo4j");

    private final Side side;
    private final Client client;
    private final String token;

    private Visibility(Side side, Client client) {
        this.side = side;
        this.client = client;
        this.token = side.tokens().admin();
    }

    static Figures measure(Rig rig) throws InterruptedException {
        Side side = rig.relation();
        Contender writes = rig.service("follows", side, traffic -> traffic::follow);
        Throughput peak = rig.peaks(List.of(writes)).getFirst();
        int rate = Rig.half(peak.perSecond());
        try (Client client = side.rest()) {
            var visibility = new Visibility(side, client);
            // The first pass warms up the probes' reads.
            visibility.pass(writes, rate, rig.traffic(side), rig.schedule().round());
            List<Latency> latency = visibility.pass(
                    writes, rate, rig.traffic(side), rig.schedule().allRounds().multipliedBy(2));
            return new Figures(latency.getLast().p99Ms(), List.of(peak), latency, Map.of());
        }
    }

    private List<Latency> pass(Contender writes, int rate, Traffic traffic, Duration length)
            throws InterruptedException {
        var threads = Executors.newVirtualThreadPerTaskExecutor();
        try {
            Future<Latency> load = threads.submit(() -> writes.latency(rate, length));
            var probes = new ArrayList<Future<long[]>>();
            long start = System.nanoTime();
            for (long i = 0; i < PROBES_A_SECOND * length.toSeconds(); i++) {
                Load.sleepUntil(start + i * 1_000_000_000 / PROBES_A_SECOND);
                Follow follow = traffic.follow();
                probes.add(threads.submit(() -> probe(follow)));
            }
            var latency = new ArrayList<>(List.of(Calls.await(load, PATIENCE.multipliedBy(10))));
            for (int stage = 0; stage < STAGES.size(); stage++) {
                var nanos = new Histogram(3);
                for (Future<long[]> probe : probes) {
                    nanos.recordValue(Calls.await(probe, PATIENCE)[stage]);
                }
                latency.add(Latency.of(STAGES.get(stage), rate, nanos));
            }
            return latency;
        } finally {
            threads.shutdownNow();
        }
    }

    /** The nanoseconds from the follow's answer until each store showed it on the followee's side. */
    private long[] probe(Follow follow) throws InterruptedException {
        Request check = new Check(side.truth(), follow.other(), List.of(follow.user()));
        // Redis must hold the pair beforehand, or a miss would fetch the follow from MySQL.
        for (int tries = 0; Calls.poll(client, check.pinned(token, "redis")).isEmpty(); tries++) {
            if (tries == 100) {
                throw new WrongAnswer("Redis stayed unavailable");
            }
            Thread.sleep(50);
        }
        Calls.ask(client, follow.signed(token));
        long committed = System.nanoTime();
        var nanos = new long[STORES.size()];
        for (int stage = 0; stage < nanos.length; stage++) {
            while (!Calls.poll(client, check.pinned(token, STORES.get(stage)))
                    .map(answer -> answer.at("/items/0/followedBy").asBoolean(false))
                    .orElse(false)) {
                long waited = System.nanoTime() - committed;
                if (waited > PATIENCE.toNanos()) {
                    throw new WrongAnswer(follow.http().path() + " never showed in " + STORES.get(stage));
                }
                Thread.sleep(Duration.ofNanos(Math.max(LEAST_PAUSE.toNanos(), waited / 10)));
            }
            nanos[stage] = System.nanoTime() - committed;
        }
        return nanos;
    }
}
