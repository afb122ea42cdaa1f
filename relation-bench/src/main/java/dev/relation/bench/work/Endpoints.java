package dev.relation.bench.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.load.Calls;
import dev.relation.bench.load.Client;
import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Latency;
import dev.relation.bench.request.Plain;
import dev.relation.bench.request.Traffic;
import dev.relation.bench.side.Side;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** One client times each call in {@code endpoints.txt}. */
final class Endpoints {
    private static final int CALLS_A_SECOND = 40;
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z]+)}");

    /** It is called {@code mostCalls} times if that is less than the usual number. */
    record Step(String name, String body, int mostCalls) {
        boolean isRest() {
            return name.contains("/");
        }
    }

    private final Side side;
    private final Graph graph;
    private final Traffic traffic;
    private final int ordinary;
    private final int calls;

    /** Each pass writes as users of its own, who are numbered from here, past those of the graph. */
    private int newcomers;

    private Endpoints(Rig rig) {
        this.side = rig.relation();
        this.graph = side.truth().graph();
        this.traffic = rig.traffic(side);
        this.ordinary = side.truth().lists().ordinary(Direction.FOLLOWERS);
        this.calls = Math.toIntExact(CALLS_A_SECOND * rig.schedule().round().toSeconds());
        this.newcomers = graph.users();
    }

    static Figures measure(Rig rig) throws InterruptedException {
        Side side = rig.relation();
        var endpoints = new Endpoints(rig);
        List<Step> steps = steps();
        rig.warmUp(rig.service("mix", side, traffic -> traffic::mix));
        var latency = new ArrayList<Latency>();
        for (boolean rest : List.of(true, false)) {
            List<Step> own =
                    steps.stream().filter(step -> step.isRest() == rest).toList();
            try (Client client = rest ? side.rest() : side.grpc()) {
                // The first pass warms up, without what is too dear to repeat.
                endpoints.pass(
                        client,
                        own.stream().filter(step -> step.mostCalls() > 1).toList());
                latency.addAll(endpoints.pass(client, own));
            }
        }
        return Figures.ofLatency(null, latency);
    }

    static List<Step> steps() {
        try {
            return Resources.readLines(Resources.getResource(Endpoints.class, "endpoints.txt"), UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> Splitter.on('|').trimResults().splitToList(line + "||"))
                    .map(cells -> new Step(
                            cells.get(0),
                            cells.get(1),
                            cells.get(2).isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(cells.get(2))))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<Latency> pass(Client client, List<Step> steps) throws InterruptedException {
        String token = side.tokens().admin();
        var latency = new ArrayList<Latency>();
        for (Step step : steps) {
            var nanos = new Histogram(3);
            for (int call = 0; call < Math.min(calls, step.mostCalls()); call++) {
                int user = traffic.popular();
                var request = new Plain(fill(step.name(), call, user), fill(step.body(), call, user));
                nanos.recordValue(Calls.time(client, request.signed(token)));
            }
            latency.add(Latency.of(label(step), null, nanos));
            side.catchUp();
        }
        newcomers += 2 * calls;
        return latency;
    }

    private String fill(String template, int call, int user) {
        return PLACEHOLDER.matcher(template).replaceAll(found -> switch (found.group(1)) {
            case "user" -> id(user);
            case "other" -> id(Traffic.other(user, traffic::popular));
            case "ids" ->
                IntStream.generate(traffic::popular)
                        .limit(20)
                        .mapToObj(this::id)
                        .collect(Collectors.joining(","));
            case "ordinary" -> id(ordinary);
            case "known" -> id(call % graph.users());
            case "new" -> id(newcomers + call);
            case "guest" -> id(newcomers + calls + call);
            default -> throw new IllegalStateException("no placeholder " + found.group());
        });
    }

    private String id(int user) {
        return Long.toString(graph.id(user));
    }

    /** An RPC that is in the list more than once is told apart by its body. */
    private static String label(Step step) {
        boolean repeated = steps().stream()
                        .filter(other -> other.name().equals(step.name()))
                        .count()
                > 1;
        return repeated ? step.name() + " " + step.body() : step.name();
    }
}
