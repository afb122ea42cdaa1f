package dev.relation.bench.search;

import dev.relation.bench.graph.Graph;
import dev.relation.bench.load.Calls;
import dev.relation.bench.load.Client;
import dev.relation.bench.load.Load;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Latency;
import dev.relation.bench.report.Result;
import dev.relation.bench.report.Target;
import dev.relation.bench.report.Throughput;
import dev.relation.bench.request.Request;
import dev.relation.bench.request.Request.Signed;
import dev.relation.bench.request.Traffic;
import dev.relation.bench.side.Side;
import dev.relation.bench.side.Stopwatch;
import dev.relation.bench.work.Measurement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Names every user, and times searches: on a quiet service, then beside writes, and last for a new name. */
public final class Searches {
    /** Quiet and busy, over each protocol. */
    public static final int ROUNDS = 4;

    private static final Target TARGET = Target.atMost(100, " ms");
    private static final int CHECKS_OF_A_KIND = 3;
    private static final int RENAMES = 20;
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** How many searches and writes there are in a second, and for how long. */
    public record Pace(int searches, int writes, Duration round, Duration warmUp) {}

    private record Protocol(String name, Supplier<Client> client) {}

    private final Side side;
    private final Pace pace;
    private final Consumer<String> progress;
    private final Graph graph;
    private final String token;
    private final Names names;
    private final Questions questions;
    private final List<Protocol> protocols;

    public Searches(Side side, Pace pace, Consumer<String> progress) {
        this.side = side;
        this.pace = pace;
        this.progress = progress;
        this.graph = side.truth().graph();
        this.token = side.tokens().service();
        this.names = new Names(graph);
        this.questions = new Questions(side.truth(), names);
        this.protocols = List.of(new Protocol("REST", side::rest), new Protocol("gRPC", side::grpc));
    }

    public void run(Consumer<Result> results) throws InterruptedException {
        Result named = work("names", "Saving and indexing every name", null, this::nameEveryone);
        results.accept(named);
        if (named.failure() == null) {
            results.accept(work("search", "A search of the celebrity's followers, p99", TARGET, this::quiet));
            results.accept(work("search-busy", "The same beside follows and renames", TARGET, this::busy));
            results.accept(work("rename", "The celebrity's rename", null, this::renameCelebrity));
        }
    }

    private Result work(String name, String title, @Nullable Target target, Measurement measurement)
            throws InterruptedException {
        progress.accept(name);
        return Measurement.result(name, title, target, measurement);
    }

    private Figures nameEveryone() throws InterruptedException {
        side.catchUp();
        var watch = new Stopwatch(side);
        try (Client client = side.rest()) {
            for (var calls = names.saves().iterator(); calls.hasNext(); ) {
                Calls.ask(client, calls.next().signed(token));
            }
        }
        Throughput saved = watch.read("saved", graph.users());
        progress.accept("  Saved %,.0f a second".formatted(saved.perSecond()));
        side.catchUp();
        return new Figures(null, List.of(saved, watch.read("searchable", graph.users())), List.of(), Map.of());
    }

    private Figures quiet() throws InterruptedException {
        check();
        for (Protocol protocol : protocols) {
            try (Client client = protocol.client().get()) {
                // One client leaves the JIT compilers a core.
                Load.closedLoop(client, this::anySearch, 1, pace.warmUp().dividedBy(protocols.size()));
            }
        }
        return time();
    }

    /** One write in five is a rename. The writes have a warm-up of their own. */
    private Figures busy() throws InterruptedException {
        var traffic = new Traffic(side.truth(), graph.seed());
        Supplier<Signed> writes = new Supplier<>() {
            private int sent;

            @Override
            public Signed get() {
                // Users take turns, since two renames of one could pass each other.
                Request write = ++sent % 5 == 0 ? names.rename(sent / 5 % graph.users()) : traffic.follow();
                return write.signed(token);
            }
        };
        Figures figures;
        try (Client client = side.rest();
                var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Load.openLoop(client, writes, pace.writes(), pace.warmUp().dividedBy(2));
            Duration length = pace.round().multipliedBy(protocols.size());
            Future<Histogram> written = threads.submit(() -> Load.openLoop(client, writes, pace.writes(), length));
            figures = time();
            Calls.await(written, PATIENCE);
        }
        side.requireEveryFollow();
        check();
        return figures;
    }

    /** The headline is the p99 among the celebrity's followers, over the slower protocol. */
    private Figures time() throws InterruptedException {
        Map<Kind, Histogram> byKind = new EnumMap<>(Kind.class);
        var all = new Histogram(3);
        var latency = new ArrayList<Latency>();
        for (Protocol protocol : protocols) {
            var followers = new Histogram(3);
            try (Client client = protocol.client().get()) {
                // Opens a connection.
                Load.closedLoop(client, this::anySearch, 1, Duration.ofMillis(10));
                all.add(Load.openLoop(client, this::anySearch, pace.searches(), pace.round(), (request, nanos) -> {
                    Kind kind = ((Search) request).kind();
                    byKind.computeIfAbsent(kind, _ -> new Histogram(3)).recordValue(nanos);
                    if (kind.isAmongFollowers()) {
                        followers.recordValue(nanos);
                    }
                }));
            }
            latency.add(Latency.of("followers, " + protocol.name(), pace.searches(), followers));
        }
        double worst = latency.stream().mapToDouble(Latency::p99Ms).max().orElseThrow();
        latency.add(Latency.of("all", pace.searches(), all));
        byKind.forEach((kind, nanos) -> latency.add(Latency.of(kind.label(), pace.searches(), nanos)));
        return Figures.ofLatency(worst, latency);
    }

    /** Compares a few answers of each kind with a scan of every name, which is too slow to do while timing. */
    private void check() throws InterruptedException {
        try (Client client = side.rest()) {
            questions.fetchCursors(client, token);
        }
        for (Protocol protocol : protocols) {
            try (Client client = protocol.client().get()) {
                for (Kind kind : Kind.values()) {
                    for (int i = 0; i < CHECKS_OF_A_KIND; i++) {
                        Search search = questions.of(kind);
                        JsonNode answer = Calls.ask(client, search.signed(token));
                        if (!search.isComplete(answer)) {
                            throw new WrongAnswer(search.http().path() + " lacks hits or misorders them: " + answer);
                        }
                    }
                }
            }
        }
    }

    /** Both times run from the sending of the rename. A fan searches for the new name, with no token. */
    private Figures renameCelebrity() throws InterruptedException {
        int fan = IntStream.range(0, graph.users())
                .filter(user -> graph.follows(user, Graph.CELEBRITY))
                .max()
                .orElseThrow();
        var saved = new Histogram(3);
        var shown = new Histogram(3);
        try (Client client = side.rest()) {
            for (int i = 0; i < RENAMES; i++) {
                String name = NameMaker.IMPOSSIBLE + (char) ('a' + i);
                var search = new Search(side.truth(), names, Kind.ORDINARY_FOLLOWING, fan, name);
                long start = System.nanoTime();
                saved.recordValue(
                        Calls.time(client, names.rename(Graph.CELEBRITY, name).signed(token)));
                while (Calls.ask(client, search.signed(token)).path("items").isEmpty()) {
                    if (System.nanoTime() - start > PATIENCE.toNanos()) {
                        throw new WrongAnswer("the celebrity's new name never showed");
                    }
                    Thread.sleep(5);
                }
                shown.recordValue(System.nanoTime() - start);
            }
        }
        return Figures.ofLatency(null, List.of(Latency.of("saved", null, saved), Latency.of("shown", null, shown)));
    }

    private Signed anySearch() {
        return questions.any().signed(token);
    }
}
