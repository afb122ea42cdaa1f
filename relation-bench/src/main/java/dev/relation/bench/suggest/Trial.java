package dev.relation.bench.suggest;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.relation.bench.load.Calls;
import dev.relation.bench.load.Client;
import dev.relation.bench.load.GrpcClient;
import dev.relation.bench.load.RestClient;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bench.report.Latency;
import dev.relation.bench.request.Plain;
import dev.relation.stack.plan.Plan;
import io.netty.channel.EventLoop;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;

/** Asks a service that holds the shown follows for suggestions. */
public record Trial(Split split, Plan plan, EventLoop loop) {
    private static final int LIMIT = 20;
    private static final int CALLS = 300;

    /** The service's default, which one import call can hold. */
    private static final int FOLLOW_LIMIT = 10_000;

    /** Its users are those with a hidden follow. */
    public record Outcome(
            int shown, int hidden, int users, Recall suggestions, Recall popularity, List<Latency> latency) {
        public String text() {
            var text = new StringBuilder(String.format(
                    Locale.ROOT,
                    "%,d follows shown, and %,d of %,d users hidden%n%nRecall at %d  By user  Overall%n"
                            + "Suggestions    %.4f   %.4f%nPopularity     %.4f   %.4f%n%n%-24s  p50 ms  p99 ms",
                    shown,
                    hidden,
                    users,
                    LIMIT,
                    suggestions.byUser(),
                    suggestions.overall(),
                    popularity.byUser(),
                    popularity.overall(),
                    "One client"));
            latency.forEach(each -> text.append(
                    String.format(Locale.ROOT, "%n%-24s %7.2f %7.2f", each.name(), each.p50Ms(), each.p99Ms())));
            return text.toString();
        }
    }

    public Outcome run() throws InterruptedException {
        try (Client rest = new RestClient(loop, plan.httpPort());
                Client grpc = new GrpcClient(loop, plan.grpcPort())) {
            sync(rest);
            Map<Long, List<Long>> offers = new LinkedHashMap<>();
            var nanos = new Histogram(3);
            for (long user : split.hidden.keySet()) {
                long start = System.nanoTime();
                offers.put(user, offeredTo(user, rest));
                nanos.recordValue(System.nanoTime() - start);
            }
            var latency = new ArrayList<>(List.of(Latency.of("REST, each user once", null, nanos)));
            Map<Long, Integer> timed = chooseUsers(rest);
            // The first pass warms up.
            timeAll(timed, rest, grpc, new ArrayList<>());
            timeAll(timed, rest, grpc, latency);
            return new Outcome(
                    split.shown.size(),
                    split.hidden.size(),
                    offers.size(),
                    Recall.of(split, offers),
                    Recall.of(split, Maps.toMap(offers.keySet(), user -> split.popular(user, LIMIT))),
                    latency);
        }
    }

    private List<Long> offeredTo(long user, Client rest) throws InterruptedException {
        List<Long> offered = Calls.ask(rest, overRest(user).signed(plan.tokens().service()))
                .required("items")
                .valueStream()
                .map(item -> Long.parseLong(item.required("userId").asString()))
                .toList();
        long fit = offered.stream()
                .distinct()
                .filter(other -> split.isNewTo(user, other))
                .limit(LIMIT)
                .count();
        if (fit != offered.size()) {
            throw new WrongAnswer("user " + user + " was wrongly offered " + offered);
        }
        return offered;
    }

    /** A newcomer, the median follower, the one who follows most and a glutton, each with how many they follow. */
    private Map<Long, Integer> chooseUsers(Client rest) throws InterruptedException {
        List<Long> followers = split.shown.keySet().stream()
                .sorted(Comparator.comparingInt(user -> split.shown.get(user).size()))
                .toList();
        List<Long> strangers = split.strangers(2);
        long newcomer = strangers.getFirst();
        long glutton = strangers.getLast();
        Map<Long, Integer> chosen = new LinkedHashMap<>();
        for (long user : List.of(newcomer, followers.get(followers.size() / 2), followers.getLast())) {
            chosen.put(user, split.shown.get(user).size());
        }
        List<Long> followed = followers.subList(Math.max(0, followers.size() - FOLLOW_LIMIT), followers.size());
        addGlutton(glutton, followed, rest);
        chosen.put(glutton, followed.size());
        return chosen;
    }

    /** The last of those followed are the newest, so that the longest lists are the ones read. */
    private void addGlutton(long glutton, List<Long> followed, Client rest) throws InterruptedException {
        String follows = IntStream.range(0, followed.size())
                .mapToObj(i -> "{\"userId\": \"%d\", \"otherId\": \"%d\", \"since\": \"%s\"}"
                        .formatted(glutton, followed.get(i), Instant.ofEpochSecond(1_000_000_000L + i)))
                .collect(joining(",", "{\"follows\": [", "]}"));
        Calls.ask(
                rest,
                new Plain("POST /v1/admin/import", follows).signed(plan.tokens().admin()));
        sync(rest);
    }

    private void sync(Client rest) throws InterruptedException {
        Calls.ask(rest, new Plain("POST /v1/admin/sync").signed(plan.tokens().admin()));
    }

    private void timeAll(Map<Long, Integer> users, Client rest, Client grpc, List<Latency> latency)
            throws InterruptedException {
        for (var each : users.entrySet()) {
            long user = each.getKey();
            String follows = ", follows " + each.getValue();
            latency.add(time("REST" + follows, rest, overRest(user)));
            latency.add(time("gRPC" + follows, grpc, new Plain("GetSuggestions", "{\"userId\": \"" + user + "\"}")));
        }
    }

    private Latency time(String name, Client client, Plain call) throws InterruptedException {
        var signed = call.signed(plan.tokens().service());
        var nanos = new Histogram(3);
        for (int i = 0; i < CALLS; i++) {
            nanos.recordValue(Calls.time(client, signed));
        }
        return Latency.of(name, null, nanos);
    }

    private static Plain overRest(long user) {
        return new Plain("GET /v1/users/" + user + "/suggestions?limit=" + LIMIT);
    }
}
