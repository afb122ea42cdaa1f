package dev.relation.cli.analytics;

import static com.google.common.base.Preconditions.checkArgument;

import dev.relation.cli.shell.Shell;
import dev.relation.match.Job;
import dev.relation.match.graph.Profile;
import dev.relation.match.pattern.Pattern;
import dev.relation.match.plan.Techniques;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say what to find. */
@SuppressWarnings("NullAway.Init") // picocli sets the pattern
final class MatchQuestion {
    private static final int TOP = 10;
    private static final int MAX_TOP = 100_000;

    @Parameters(
            index = "0",
            paramLabel = "PATTERN",
            description = "Edges, such as 'a>b,b-c': a follows b, and b and c have a follow either way. Or a name:"
                    + " triangle, square, diamond, house, clique4, clique5, q1 to q9, or motifs3 to motifs5.")
    String pattern;

    @Option(names = "--induced", description = "Match only users with no other follow among them.")
    boolean induced;

    @Option(names = "--list", description = "Write each match as a row of CSV.")
    boolean list;

    @Option(names = "--compressed", description = "List many matches to a row, with sets of users in the last columns.")
    boolean compressed;

    @Option(names = "--per-user", description = "Count the matches that each user is in.")
    boolean perUser;

    @Option(names = "--limit", paramLabel = "N", description = "The most rows to list, or users to show.")
    @Nullable
    Long limit;

    @Option(names = "--out", paramLabel = "CSV", description = "A new file for the rows, or for every user's count.")
    @Nullable
    Path out;

    private List<Pattern> patterns = List.of();
    private @Nullable NewFile file;

    /** Throws an illegal argument before a large graph has been read for nothing. */
    void check(boolean json) {
        String name = pattern.strip().toLowerCase(Locale.ROOT);
        if (name.matches("motifs\\d*")) {
            checkArgument(name.matches("motifs[345]"), "there are motifs3, motifs4 and motifs5");
            checkArgument(!lists() && !perUser, "motifs are only counted: give one motif's edges, with --induced");
            patterns = Pattern.motifs(name.charAt(name.length() - 1) - '0');
        } else {
            patterns = List.of(induced ? Pattern.parse(pattern).induced() : Pattern.parse(pattern));
        }
        checkArgument(!(lists() && perUser), "--per-user does not go with --list or --compressed");
        checkArgument(
                lists() || perUser || (limit == null && out == null), "--limit and --out need --list or --per-user");
        checkArgument(limit == null || limit > 0, "--limit must be at least 1");
        checkArgument(
                !perUser || limit == null || limit <= MAX_TOP, "at most %s users are shown; --out has all", MAX_TOP);
        checkArgument(!(lists() && json && out == null), "with --json, a list needs --out");
        file = out == null ? null : new NewFile(out);
    }

    Job plan(Profile graph, int workers) {
        if (lists()) {
            return Job.list(patterns.getFirst(), compressed, graph, workers);
        }
        return perUser
                ? Job.countPerUser(
                        patterns.getFirst(), limit == null ? TOP : limit.intValue(), out != null, graph, workers)
                : Job.count(patterns, graph, workers, Techniques.ALL);
    }

    long mostRows() {
        return lists() && limit != null ? limit : Long.MAX_VALUE;
    }

    /** Gives the search somewhere to write its rows. */
    MatchResult withOutput(Shell shell, Function<PrintWriter, MatchResult> search) {
        return file != null
                ? file.saveWritten(search)
                : search.apply(lists() ? shell.out() : new PrintWriter(Writer.nullWriter()));
    }

    private boolean lists() {
        return list || compressed;
    }
}
