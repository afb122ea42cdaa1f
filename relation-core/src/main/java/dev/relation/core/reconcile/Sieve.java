package dev.relation.core.reconcile;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Link;
import dev.relation.core.edge.Pair;
import dev.relation.core.paging.Chunks;
import dev.relation.core.store.EdgeTable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds where a copy may differ from the truth, though each is stored in an order of its own. Every pair falls in a
 * bucket, to which the truth adds a hash of its edge and from which the copy takes one. Only the pairs of a bucket that
 * does not come to zero are suspects, so a sound copy costs one scan of each table and no look-up.
 */
final class Sieve {
    private final EdgeTable truth;
    private final EdgeTable copy;
    private final Predicate<Pair> wanted;
    private final boolean withVersions;
    private final long[] buckets;
    private long cleared;

    /** With {@code withVersions} the copy must hold the truth's versions and tombstones too. */
    Sieve(EdgeTable truth, EdgeTable copy, Predicate<Pair> wanted, boolean withVersions, int buckets) {
        this.truth = truth;
        this.copy = copy;
        this.wanted = wanted;
        this.withVersions = withVersions;
        this.buckets = new long[buckets];
    }

    /**
     * The true edge of each suspect, lazily and once only. A scan that finds none gives an empty chunk, so that the
     * caller can rest or stop between any two.
     */
    Stream<List<Edge>> suspects() {
        return Stream.of(this::weighTruth, this::weighCopy, (Pass) this::pick).flatMap(Pass::run);
    }

    /** How many rows of the truth were no suspects. */
    long cleared() {
        return Math.max(0, cleared);
    }

    private interface Pass {
        Stream<List<Edge>> run();
    }

    private Stream<List<Edge>> weighTruth() {
        return scan(truth, wanted, edges -> {
            edges.forEach(edge -> buckets[bucket(edge.pair())] += hash(edge));
            cleared += edges.size();
            return List.of();
        });
    }

    private Stream<List<Edge>> weighCopy() {
        return scan(copy, wanted, edges -> {
            edges.forEach(edge -> buckets[bucket(edge.pair())] -= hash(edge));
            return List.of();
        });
    }

    private Stream<List<Edge>> pick() {
        if (Arrays.stream(buckets).allMatch(sum -> sum == 0)) {
            return Stream.empty();
        }
        Predicate<Pair> isSuspect = wanted.and(pair -> buckets[bucket(pair)] != 0);
        Stream<List<Edge>> rows = scan(truth, isSuspect, edges -> {
            cleared -= edges.size();
            return edges;
        });
        return Stream.concat(rows, scan(copy, isSuspect, this::extras));
    }

    private List<Edge> extras(List<Edge> copied) {
        List<Pair> pairs = Lists.transform(copied, Edge::pair);
        Set<Pair> known = truth.find(pairs).keySet();
        return pairs.stream()
                .filter(pair -> !known.contains(pair))
                .map(Edge::absent)
                .toList();
    }

    private static Stream<List<Edge>> scan(
            EdgeTable table, Predicate<Pair> wanted, Function<List<Edge>, List<Edge>> step) {
        return Stream.of(table)
                .flatMap(EdgeTable::walk)
                .map(edges ->
                        edges.stream().filter(edge -> wanted.test(edge.pair())).toList())
                .flatMap(edges -> edges.isEmpty() ? Stream.of(edges) : Lists.partition(edges, Chunks.SIZE).stream())
                .map(step);
    }

    private int bucket(Pair pair) {
        return Math.floorMod(pair.hashCode(), buckets.length);
    }

    /** Zero for what need not be stored. */
    private long hash(Edge edge) {
        Link link = edge.link();
        long version = withVersions ? edge.version() : 0;
        if (version == 0 && link.equals(Link.NONE)) {
            return 0;
        }
        return Hashing.murmur3_128()
                .newHasher()
                .putLong(edge.pair().from())
                .putLong(edge.pair().to())
                .putLong(version)
                .putLong(link.flags())
                .putLong(link.since())
                .putLong(link.blockingSince())
                .putLong(link.mutingSince())
                .hash()
                .asLong();
    }
}
