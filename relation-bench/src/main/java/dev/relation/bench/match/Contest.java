package dev.relation.bench.match;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.bench.graph.FollowFile;
import dev.relation.bench.load.WrongAnswer;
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
import dev.relation.match.search.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Times each side on each graph and pattern in turn, and checks that their counts agree. */
public final class Contest implements AutoCloseable {
    private static final double WARM_UP_SECONDS = 0.5;
    private static final double ROUND_SECONDS = 0.5;

    private record Entry(String graph, String name, Pattern pattern, Profile profile, ListCache cache, Path edges) {}

    /** Times a count, which has no rows, and stops it once the patience is over. */
    private static final class Clock implements Rows {
        private final long start = System.nanoTime();
        private final double patience;
        private volatile boolean hasStoppedIt;

        Clock(double patience) {
            this.patience = patience;
        }

        double seconds() {
            return (System.nanoTime() - start) / 1e9;
        }

        @Override
        public boolean add(CharSequence line) {
            return true;
        }

        @Override
        public boolean wantsMore() {
            if (seconds() > patience) {
                hasStoppedIt = true;
            }
            return !hasStoppedIt;
        }
    }

    private final List<Path> rivals;
    private final int threads;
    private final double patience;

    private final Scratch scratch = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")));
    private final List<Entry> entries = new ArrayList<>();

    public Contest(List<Path> rivals, int threads, double patience) {
        this.rivals = rivals;
        this.threads = threads;
        this.patience = patience;
    }

    public void enter(Path input, List<String> patterns) {
        var builder = new GraphBuilder();
        FollowFile.read(input, builder::add);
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
        System.err.println("Warming up");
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
        System.err.println(entry.graph + ": " + entry.name);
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
        var clock = new Clock(patience);
        Job.Counting job = Job.count(List.of(entry.pattern), entry.profile, threads, techniques);
        Outcome outcome = new Threads(entry.cache, threads).run(job, clock);
        return new Timed(clock.hasStoppedIt ? null : job.counts(outcome).getFirst(), clock.seconds());
    }
}
