package dev.relation.bench.suggest;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultiset;
import dev.relation.bench.graph.FollowFile;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The follows of a file, by follower, with a tenth of them hidden. */
public final class Split {

    final SetMultimap<Long, Long> shown = LinkedHashMultimap.create();
    final SetMultimap<Long, Long> hidden = LinkedHashMultimap.create();
    private final List<Long> mostFollowed;

    /** Repeats and self-loops are passed over. */
    public Split(Path file, long seed) {
        var random = new SplittableRandom(seed);
        FollowFile.read(file, (from, to) -> {
            if (from != to && !shown.containsEntry(from, to) && !hidden.containsEntry(from, to)) {
                (random.nextInt(10) == 0 ? hidden : shown).put(from, to);
            }
        });
        checkArgument(!shown.isEmpty() && !hidden.isEmpty(), "%s has too few follows to hide a tenth", file);
        Multiset<Long> followers = TreeMultiset.create(shown.values());
        mostFollowed = List.copyOf(Multisets.copyHighestCountFirst(followers).elementSet());
    }

    /** The follows that are not hidden, for an import. */
    public Stream<String> csv() {
        return Stream.concat(
                Stream.of("follower_id,followee_id"),
                shown.entries().stream().map(follow -> follow.getKey() + "," + follow.getValue()));
    }

    /** Ids that the service has not been shown. */
    List<Long> strangers(int count) {
        return Stream.iterate(Long.MAX_VALUE, id -> id - 1)
                .filter(id -> !shown.containsKey(id) && !shown.containsValue(id))
                .limit(count)
                .toList();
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
