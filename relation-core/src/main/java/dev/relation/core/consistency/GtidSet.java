package dev.relation.core.consistency;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A set of MySQL transactions. Its text is MySQL's: {@code uuid:1-5:7,uuid:tag:1-3}. */
public final class GtidSet {
    public static final GtidSet EMPTY = parse("");

    /** The transaction numbers of each origin, which is a server's UUID with or without a tag. */
    private final SortedMap<String, RangeSet<Long>> numbers;

    private final Map<UUID, RangeSet<Long>> untagged = new HashMap<>();

    private GtidSet(SortedMap<String, RangeSet<Long>> numbers) {
        this.numbers = numbers;
        numbers.forEach((origin, ranges) -> {
            if (!origin.contains(":")) {
                untagged.put(UUID.fromString(origin), ranges);
            }
        });
    }

    /** A server may appear more than once, so joining two texts with a comma gives their union. */
    public static GtidSet parse(String text) {
        SortedMap<String, RangeSet<Long>> numbers = new TreeMap<>();
        for (String part : Splitter.on(',').trimResults().omitEmptyStrings().split(text.toLowerCase(Locale.ROOT))) {
            List<String> fields = Splitter.on(':').splitToList(part);
            String origin = fields.getFirst();
            for (String field : fields.subList(1, fields.size())) {
                if (CharMatcher.inRange('0', '9').matches(field.charAt(0))) {
                    List<String> ends = Splitter.on('-').splitToList(field);
                    numbers.computeIfAbsent(origin, _ -> TreeRangeSet.create())
                            .add(Range.closedOpen(Long.parseLong(ends.getFirst()), Long.parseLong(ends.getLast()) + 1));
                } else {
                    origin = fields.getFirst() + ":" + field;
                }
            }
        }
        numbers.replaceAll((_, ranges) -> ImmutableRangeSet.copyOf(ranges));
        return new GtidSet(numbers);
    }

    public boolean contains(Gtid gtid) {
        RangeSet<Long> ranges = untagged.get(gtid.server());
        return ranges != null && ranges.contains(gtid.number());
    }

    public boolean containsAll(GtidSet other) {
        return other.numbers.entrySet().stream()
                .allMatch(origin -> numbers.getOrDefault(origin.getKey(), ImmutableRangeSet.of())
                        .enclosesAll(origin.getValue()));
    }

    public boolean hasSameServers(GtidSet other) {
        return untagged.keySet().equals(other.untagged.keySet());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GtidSet set && numbers.equals(set.numbers);
    }

    @Override
    public int hashCode() {
        return numbers.hashCode();
    }

    @Override
    public String toString() {
        return numbers.entrySet().stream()
                .map(origin -> origin.getValue().asRanges().stream()
                        .map(range -> range.lowerEndpoint() + "-" + (range.upperEndpoint() - 1))
                        .collect(Collectors.joining(":", origin.getKey() + ":", "")))
                .collect(Collectors.joining(","));
    }
}
