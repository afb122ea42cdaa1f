package dev.relation.bench.work;

import dev.relation.bench.load.Client;
import dev.relation.bench.load.Load;
import dev.relation.bench.report.Latency;
import dev.relation.bench.report.Throughput;
import dev.relation.bench.request.Request.Signed;
import dev.relation.bench.side.Side;
import dev.relation.bench.side.Stopwatch;
import java.time.Duration;
import java.util.function.Supplier;

/** One kind of load on one side. Each burst has connections of its own, so that none has idled out meanwhile. */
record Contender(String name, Side side, Supplier<Client> protocol, Supplier<Signed> requests) {
    /** The clock and the CPU meters run until every copy has caught up. */
    Throughput round(Duration length) throws InterruptedException {
        try (Client client = protocol.get()) {
            var watch = new Stopwatch(side);
            long answered = Load.closedLoop(client, requests, length);
            side.catchUp();
            return watch.read(name, answered);
        }
    }

    /** A load so light that the JIT compilers get a core. Under a full one they would take many minutes. */
    void rehearse(Duration length) throws InterruptedException {
        try (Client client = protocol.get()) {
            Load.closedLoop(client, requests, 3, length);
        }
    }

    Latency latency(int rate, Duration length) throws InterruptedException {
        try (Client client = protocol.get()) {
            // Opens the connections.
            Load.closedLoop(client, requests, Duration.ofMillis(1));
            Latency latency = Latency.of(name, rate, Load.openLoop(client, requests, rate, length));
            side.catchUp();
            return latency;
        }
    }
}
