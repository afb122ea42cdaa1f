package dev.relation.cli.local;

import dev.relation.cli.shell.Failure;
import dev.relation.cli.shell.Shell;
import dev.relation.drill.Drill;
import dev.relation.drill.Report;
import dev.relation.drill.fault.Schedule;
import dev.relation.stack.host.Io;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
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
            description = "How many, up to " + MAX_FAULTS + ". Default: 18, which is each kind once.")
    int faults = 18;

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

    public RunDrill(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        if (faults < 1 || faults > MAX_FAULTS) {
            throw new IllegalArgumentException("--faults must be from 1 to " + MAX_FAULTS);
        }
        if (rate < 10 || rate > MAX_RATE) {
            throw new IllegalArgumentException("--rate must be from 10 to " + MAX_RATE);
        }
        var drill = new Drill(shell.stackOptions(), seed, rate, Schedule.of(seed, faults, only));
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
