package dev.relation.bench.work;

import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.load.Calls;
import dev.relation.bench.load.Client;
import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Latency;
import dev.relation.bench.request.Count;
import dev.relation.bench.request.KnownFollowers;
import dev.relation.bench.request.Page;
import dev.relation.bench.request.Request;
import dev.relation.bench.request.Traffic;
import dev.relation.bench.request.Truth;
import dev.relation.bench.side.Side;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.HdrHistogram.Histogram;

/** One client asks each store the same of the celebrity and of an ordinary account, in turn. */
final class Celebrity {
    private record Read(String name, IntFunction<Request> ofAccount) {}

    private final Client client;
    private final String token;
    private final int ordinary;
    private final Duration length;

    private Celebrity(Client client, String token, int ordinary, Duration length) {
        this.client = client;
        this.token = token;
        this.ordinary = ordinary;
        this.length = length;
    }

    /** The headline is the worst ratio of the medians. */
    static Figures measure(Rig rig) throws InterruptedException {
        Side side = rig.relation();
        Truth truth = side.truth();
        Traffic traffic = rig.traffic(side);
        int viewer = truth.lists().ordinary(Direction.FOLLOWING);
        List<Read> reads = List.of(
                new Read("page", account -> new Page(truth, account, Direction.FOLLOWERS)),
                new Read("check", account -> traffic.check(account, traffic::popular)),
                new Read("count", account -> new Count(truth, account)),
                new Read("intersection", account -> new KnownFollowers(truth, viewer, account)));
        try (Client client = side.rest()) {
            var celebrity = new Celebrity(
                    client,
                    side.tokens().admin(),
                    truth.lists().ordinary(Direction.FOLLOWERS),
                    rig.schedule().round().dividedBy(3));
            // The first pass warms up.
            celebrity.pass(reads);
            return celebrity.pass(reads);
        }
    }

    private Figures pass(List<Read> reads) throws InterruptedException {
        var latency = new ArrayList<Latency>();
        double worst = 0;
        for (String store : List.of("redis", "mysql", "neo4j")) {
            for (Read read : reads) {
                var famous = new Histogram(3);
                var usual = new Histogram(3);
                long end = System.nanoTime() + length.toNanos();
                do {
                    famous.recordValue(Calls.time(
                            client, read.ofAccount().apply(Graph.CELEBRITY).pinned(token, store)));
                    usual.recordValue(
                            Calls.time(client, read.ofAccount().apply(ordinary).pinned(token, store)));
                } while (System.nanoTime() - end < 0);
                latency.add(Latency.of(store + ", " + read.name() + ", celebrity", null, famous));
                latency.add(Latency.of(store + ", " + read.name() + ", ordinary", null, usual));
                worst = Math.max(worst, (double) famous.getValueAtPercentile(50) / usual.getValueAtPercentile(50));
            }
        }
        return Figures.ofLatency(worst, latency);
    }
}
