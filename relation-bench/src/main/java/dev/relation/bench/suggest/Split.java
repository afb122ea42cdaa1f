package dev.relation.bench.suggest;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultiset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The follows of a file, by follower, with a tenth of them hidden. */
public final class Split {
    private static final Pattern FOLLOW = Pattern.compile("\\s*(\\d{1,18})[\\s,]+(\\d{1,18})([\\s,].*)?");

    final SetMultimap<Long, Long> shown = LinkedHashMultimap.create();
    final SetMultimap<Long, Long> hidden = LinkedHashMultimap.create();
    private final List<Long> mostFollowed;

    /** Lines that do not begin with two ids are passed over, and so are repeats and self-loops. */
    public Split(Stream<String> lines, long seed) {
        var random = new SplittableRandom(seed);
        lines.map(FOLLOW::matcher).filter(Matcher::matches).forEachOrdered(line -> {
            long from = Long.parseLong(line.group(1));
            long to = Long.parseLong(line.group(2));
            if (from != to && !shown.containsEntry(from, to) && !hidden.containsEntry(from, to)) {
                (random.nextInt(10) == 0 ? hidden : shown).put(from, to);
            }
        });
        if (shown.isEmpty() || hidden.isEmpty()) {
            throw new IllegalArgumentException("FILE has too few lines that begin with two user ids");
        }
        Multiset<Long> followers = TreeMultiset.create(shown.values());
        mostFollowed = List.copyOf(Multisets.copyHighestCountFirst(followers).elementSet());
    }

    /** The follows that are not hidden, for an import. */
    public Stream<String> csv() {
        return Stream.concat(
                Stream.of("follower_id,followee_id"),
                shown.entries().stream().map(follow -> follow.getKey() + "," + follow.getValue()));
    }

    boolean isNewTo(long user, long other) {
        return other != user && !shown.containsEntry(user, other);
    }

    /** What plain popularity would offer. */
    List<Long> popular(long user, int limit) {
        return mostFollowed.stream()
                .filter(other -> isNewTo(user, other))
                .limit(limit)
                .toList();
    }
}
