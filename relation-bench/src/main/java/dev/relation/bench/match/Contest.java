package dev.relation.bench.match;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.bench.load.WrongAnswer;
import dev.relation.bulk.progress.Progress;
import dev.relation.bulk.read.InputReader;
import dev.relation.bulk.read.RejectFile;
import dev.relation.bulk.read.source.FileSource;
import dev.relation.bulk.read.table.ReadOptions;
import dev.relation.bulk.stage.FollowIntake;
import dev.relation.bulk.stage.Scratch;
import dev.relation.match.Job;
import dev.relation.match.Outcome;
import dev.relation.match.Threads;
import dev.relation.match.graph.GraphBuilder;
import dev.relation.match.graph.GraphFile;
import dev.relation.match.graph.ListCache;
import dev.relation.match.graph.Profile;
import dev.relation.match.pattern.Pattern;
import dev.relation.match.plan.Techniques;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Times each side on each graph and pattern in turn, and checks that their counts agree. */
public final class Contest implements AutoCloseable {
    private static final double WARM_UP_SECONDS = 0.5;
    private static final double ROUND_SECONDS = 0.5;

    private record Entry(String graph, String name, Pattern pattern, Profile profile, ListCache cache, Path edges) {}

    private final List<Path> rivals;
    private final int threads;
    private final double patience;
    private final Progress progress = new Progress(new PrintWriter(System.err, true, System.err.charset()), false);
    private final Scratch scratch = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")));
    private final List<Entry> entries = new ArrayList<>();

    public Contest(List<Path> rivals, int threads, double patience) {
        this.rivals = rivals;
        this.threads = threads;
        this.patience = patience;
    }

    public void enter(Path input, List<String> patterns) {
        var builder = new GraphBuilder();
        new InputReader(ReadOptions.DEFAULTS, RejectFile.none(), progress)
                .read(List.of(new FileSource(input)), new FollowIntake(scratch.folder(), builder::add));
        Path file = scratch.folder().resolve("graph-" + entries.size());
        Profile profile = builder.write(file);
        var records = new GraphFile(file);
        Path edges = Rival.writeEdges(records, scratch.folder().resolve("edges-" + entries.size()));
        var cache = new ListCache(records, Runtime.getRuntime().maxMemory() / 4);
        for (String name : patterns) {
            entries.add(new Entry("" + input.getFileName(), name, Pattern.parse(name), profile, cache, edges));
        }
    }

    public Scores run() {
        progress.say("Warming up");
        for (Entry entry : entries) {
            best(WARM_UP_SECONDS, () -> count(entry, threads, Techniques.ALL, Double.POSITIVE_INFINITY));
        }
        return new Scores(threads, entries.stream().map(this::score).toList());
    }

    @Override
    public void close() {
        scratch.close();
    }

    private Scores.Score score(Entry entry) {
        progress.say(entry.graph + ": " + entry.name);
        Timed own = best(ROUND_SECONDS, () -> count(entry, threads, Techniques.ALL, Double.POSITIVE_INFINITY));
        Timed alone = best(ROUND_SECONDS, () -> count(entry, 1, Techniques.ALL, Double.POSITIVE_INFINITY));
        Timed plain = best(ROUND_SECONDS, () -> count(entry, threads, Techniques.BACKTRACKING, patience));
        var others = new LinkedHashMap<String, Double>();
        for (Path rival : rivals) {
            Rival.count(rival, entry.edges, entry.pattern, threads)
                    .ifPresent(timed -> others.put("" + rival.getFileName(), agreeing(timed, own, entry, "" + rival)));
        }
        return new Scores.Score(
                entry.graph,
                entry.name,
                Objects.requireNonNull(own.count()),
                own.seconds(),
                agreeing(alone, own, entry, "one thread"),
                agreeing(plain, own, entry, "backtracking"),
                plain.count() == null,
                others);
    }

    private static double agreeing(Timed other, Timed own, Entry entry, String side) {
        if (other.count() != null && !other.count().equals(own.count())) {
            throw new WrongAnswer("%s counted %s of %s in %s, and not %s"
                    .formatted(side, other.count(), entry.name, entry.graph, own.count()));
        }
        return other.seconds();
    }

    @CanIgnoreReturnValue
    private static Timed best(double seconds, Supplier<Timed> run) {
        Timed best = run.get();
        for (double spent = best.seconds(); spent < seconds && best.count() != null; ) {
            Timed next = run.get();
            spent += next.seconds();
            best = next.seconds() < best.seconds() ? next : best;
        }
        return best;
    }

    /** The time includes planning. */
    private static Timed count(Entry entry, int threads, Techniques techniques, double patience) {
        long start = System.nanoTime();
        Job.Counting job = Job.count(List.of(entry.pattern), entry.profile, threads, techniques);
        var stopped = new AtomicBoolean();
        Outcome outcome = new Threads(entry.cache, threads).run(job, _ -> true, () -> {
            stopped.compareAndSet(false, (System.nanoTime() - start) / 1e9 > patience);
            return stopped.get();
        });
        return new Timed(stopped.get() ? null : job.counts(outcome).getFirst(), (System.nanoTime() - start) / 1e9);
    }
}
