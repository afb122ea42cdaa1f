package dev.relation.bench.work;

import static dev.relation.bench.report.Target.atLeast;
import static dev.relation.bench.report.Target.atMost;

import dev.relation.bench.graph.Direction;
import dev.relation.bench.graph.Graph;
import dev.relation.bench.report.Figures;
import dev.relation.bench.report.Result;
import dev.relation.bench.report.Target;
import dev.relation.bench.report.Throughput;
import dev.relation.bench.request.Page;
import dev.relation.bench.request.Plain;
import dev.relation.bench.request.Traffic;
import dev.relation.bench.side.Side;
import dev.relation.stack.member.Member;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** In the order that they run: reads while the graph is as it was loaded, then writes, then what disturbs the stores. */
@SuppressWarnings("ImmutableEnumChecker") // A target is a record of plain values.
public enum Work {
    MIX("Read mix", atLeast(3)),
    END_USERS("Read mix, end users' tokens", atLeast(2)),
    HOT_PAGE("A hot page, against an empty answer", atLeast(0.8)),
    GRPC("Read mix over gRPC, against REST", atLeast(1)),
    UNIFORM("Uniform reads", atLeast(1)),
    CELEBRITY("The celebrity's slowest read, against an ordinary account's", atMost(2, "x")),
    IDLE("The idle stack, of one core", atMost(10, "%")),
    FOLLOWS("Durable follows", atLeast(2)),
    FOLLOWS_ONE("Durable follows of one account", atLeast(2)),
    VISIBILITY("From commit to visible in every copy, p99", atMost(100, " ms")),
    REDIS_DOWN("Read mix without Redis, against with it", atLeast(0.5)),
    ENDPOINTS("Every endpoint", null);

    private final String title;
    private final @Nullable Target target;

    Work(String title, @Nullable Target target) {
        this.title = title;
        this.target = target;
    }

    public boolean hasTarget() {
        return target != null;
    }

    public boolean hasBaseline() {
        return List.of(MIX, END_USERS, UNIFORM, FOLLOWS, FOLLOWS_ONE).contains(this);
    }

    public Result run(Rig rig) throws InterruptedException {
        return Measurement.result(toString(), title, target, () -> {
            // An earlier work that failed may have left follows unmade.
            long missing = rig.missingFollows();
            Figures figures = measure(rig);
            long lost = rig.missingFollows() - missing;
            if (lost != 0 && this != ENDPOINTS) {
                throw Side.miscounted(lost);
            }
            return figures;
        });
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private Figures measure(Rig rig) throws InterruptedException {
        rig.exercise(
                switch (this) {
                    case FOLLOWS, FOLLOWS_ONE, VISIBILITY -> "writes";
                    case GRPC -> "gRPC";
                    default -> "reads";
                });
        return switch (this) {
            case MIX -> rig.againstBaseline(traffic -> traffic::mix);
            case END_USERS ->
                rig.againstBaseline((side, traffic) -> traffic.endUsers(
                        user -> side.tokens().user(side.truth().graph().id(user))));
            case HOT_PAGE -> hotPage(rig, rig.relation());
            case GRPC -> grpc(rig, rig.relation());
            case UNIFORM -> rig.againstBaseline(traffic -> traffic::uniformRead);
            case CELEBRITY -> Celebrity.measure(rig);
            case IDLE -> idle(rig.schedule(), rig.relation());
            case FOLLOWS -> rig.againstBaseline(traffic -> traffic::follow);
            case FOLLOWS_ONE -> rig.againstBaseline(Traffic::followsOfOne);
            case VISIBILITY -> Visibility.measure(rig);
            case REDIS_DOWN -> redisDown(rig, rig.relation());
            case ENDPOINTS -> Endpoints.measure(rig);
        };
    }

    private static Figures hotPage(Rig rig, Side side) throws InterruptedException {
        var page = new Page(side.truth(), Graph.CELEBRITY, Direction.FOLLOWERS);
        var ping = new Plain("GET /v1/ping");
        return rig.compare(
                List.of(rig.service("page", side, _ -> () -> page), rig.service("ping", side, _ -> () -> ping)));
    }

    private static Figures grpc(Rig rig, Side side) throws InterruptedException {
        return rig.compare(List.of(
                new Contender("grpc", side, side::grpc, Rig.asService(side, rig.traffic(side)::mix)),
                rig.service("rest", side, traffic -> traffic::mix)));
    }

    private static Figures idle(Schedule schedule, Side side) throws InterruptedException {
        // The compilers and the stores first finish what the start or the last load left them.
        var quiet = new ArrayList<Double>();
        while (!Rig.isLevel(quiet)
                && quiet.size() * schedule.round().toSeconds()
                        < schedule.warmUp().toSeconds()) {
            quiet.add(1 / sum(corePercent(side, schedule.round())));
        }
        Map<String, Double> percent = corePercent(side, schedule.allRounds());
        return new Figures(sum(percent), List.of(), List.of(), percent);
    }

    private static Map<String, Double> corePercent(Side side, Duration length) throws InterruptedException {
        Map<String, Double> before = side.cpuSeconds();
        Thread.sleep(length);
        Map<String, Double> percent = side.cpuSecondsSince(before);
        percent.replaceAll((_, seconds) -> 100 * seconds / length.toSeconds());
        return percent;
    }

    private static double sum(Map<String, Double> byProcess) {
        return byProcess.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    /** It compares requests a second, so that waiting counts too. Taking turns would measure a cold Redis. */
    private static Figures redisDown(Rig rig, Side side) throws InterruptedException {
        Throughput up = rig.peaks(List.of(rig.service("redis up", side, traffic -> traffic::mix)))
                .getFirst();
        Member redis = side.stack().member("redis");
        redis.kill();
        Figures down;
        try {
            down = rig.compare(List.of(rig.service("redis down", side, traffic -> traffic::mix)));
        } finally {
            redis.start();
        }
        Throughput without = down.throughput().getFirst();
        return new Figures(without.perSecond() / up.perSecond(), List.of(without, up), down.latency(), Map.of());
    }
}
