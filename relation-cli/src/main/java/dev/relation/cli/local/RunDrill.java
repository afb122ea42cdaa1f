package dev.relation.cli.local;

import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.drill.Drill;
import dev.relation.drill.Report;
import dev.relation.drill.fault.Schedule;
import dev.relation.stack.StackOptions;
import dev.relation.stack.host.Io;
import dev.relation.stack.plan.Extra;
import dev.relation.stack.plan.RedisShape;
import dev.relation.stack.plan.Shape;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "drill", description = "Inject faults into a stack of its own under load, and check every promise.")
public final class RunDrill implements Runnable {
    /** The history is held in memory. */
    private static final int MAX_FAULTS = 500;

    private static final int MAX_RATE = 2000;

    private final Shell shell;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Fixes the faults and the clients' choices. Default: a random one.")
    long seed = ThreadLocalRandom.current().nextInt(1_000_000);

    @Option(
            names = "--faults",
            paramLabel = "N",
            description = "How many, up to " + MAX_FAULTS + ". Default: each kind once.")
    @Nullable
    Integer faults;

    @Option(
            names = "--only",
            paramLabel = "WORD",
            split = ",",
            description = "Only faults whose name holds a word, such as freeze, redis or kill-mysql-0.")
    List<String> only = List.of();

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "About how many calls a second, from 10 to " + MAX_RATE + ". Default: ${DEFAULT-VALUE}.")
    int rate = 100;

    @Option(
            names = "--instances",
            paramLabel = "N",
            description = "Servers, up to " + Shape.MAX_INSTANCES + ". Default: ${DEFAULT-VALUE}.")
    int instances = 1;

    @Option(names = "--redis", paramLabel = "cluster|sentinel", description = "Run Redis in this shape.")
    RedisShape redis = RedisShape.SINGLE;

    @Option(names = "--replica", description = "Give mysql-0 a replica, and promote it.")
    boolean replica;

    @Option(names = "--add-shard", description = "Go from two shards to three on the way.")
    boolean addShard;

    @Option(
            names = "--with",
            paramLabel = "kafka,search",
            split = ",",
            hideParamSyntax = true,
            description = "Run and break these too, and check the events, the commands and the searches.")
    Extra[] with = {};

    public RunDrill(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        StackOptions plain =
                shell.stackOptions().withInstances(instances).withRedis(redis).withExtras(with);
        StackOptions options = replica ? plain.withReplica() : plain;
        var schedule = new Schedule(options.shapeFrom(Shape.DEFAULT), addShard);
        int count = faults == null ? schedule.kinds() : faults;
        if (count < 1 || count > MAX_FAULTS) {
            throw new IllegalArgumentException("--faults must be from 1 to " + MAX_FAULTS);
        }
        if (rate < 10 || rate > MAX_RATE) {
            throw new IllegalArgumentException("--rate must be from 10 to " + MAX_RATE);
        }
        var drill = new Drill(options, seed, rate, schedule.deal(seed, count, only), addShard);
        shell.progress("Drilling with seed " + seed);
        Io.attempt("finish the drill", () -> {
            Report report = drill.run();
            shell.result(report, report.text());
            if (!report.violations().isEmpty()) {
                throw new Failure("the drill with seed " + seed + " found a broken promise");
            }
        });
    }
}
