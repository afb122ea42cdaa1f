package dev.relation.core.lane;

import com.google.common.base.Splitter;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a lane stands. Copies keep it as the text of {@link #encode()}, and compare and set that text. */
public sealed interface Position {
    /**
     * The copy is being rebuilt, and must not answer.
     *
     * @param attempt tells this rebuild from any other, so that a newer one fences it
     */
    record Rebuilding(long attempt) implements Position {
        public static Rebuilding anew() {
            return new Rebuilding(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
        }
    }

    /** The copy must not answer, since a load is filling it. If that has not ended by this time, it is rebuilt. */
    record Loading(long until) implements Position {
        public static Loading lasting(Duration patience) {
            return new Loading(System.currentTimeMillis() + patience.toMillis());
        }
    }

    /**
     * The copy holds the source's binlog up to {@code mark}.
     *
     * @param epoch changes whenever what was cached before must not be served again
     * @param schema names the definitions that the captured tables had at the mark; see {@link Origin#schema}
     * @param relayed on the lane of a cache, how far the source's follower table had come at the mark, by source; a mirror
     *     lane that was rebuilding has no entry
     * @param note what the copy's readers must learn together with the mark, without ';' or '/'; only
     *     {@link Replica#advance} writes one
     * @param seen what a rebuild may have read beyond the mark, which the source must therefore still have
     */
    record Streaming(long epoch, String schema, Mark mark, List<Mark> relayed, String note, GtidSet seen)
            implements Position {
        public Streaming(long epoch, String schema, Mark mark, List<Mark> relayed) {
            this(epoch, schema, mark, relayed, "", GtidSet.EMPTY);
        }

        public Streaming withNote(String note) {
            return new Streaming(epoch, schema, mark, relayed, note, seen);
        }

        public Streaming withSeen(GtidSet seen) {
            return new Streaming(
                    epoch, schema, mark, relayed, note, mark.gtids().containsAll(seen) ? GtidSet.EMPTY : seen);
        }

        public @Nullable Mark relayedFrom(int source) {
            for (Mark each : relayed) {
                if (each.source() == source) {
                    return each;
                }
            }
            return null;
        }
    }

    default String encode() {
        return switch (this) {
            case Rebuilding(long attempt) -> "rebuilding;" + attempt;
            case Loading(long until) -> "loading;" + until;
            case Streaming(long epoch, String schema, Mark mark, List<Mark> relayed, String note, GtidSet seen) -> {
                String start = "streaming;" + epoch + ";" + schema + "/" + note + "/" + seen + ";";
                yield Stream.concat(Stream.of(mark), relayed.stream())
                        .map(each -> each.source() + "/" + each.heartbeat() + "/" + each.gtids())
                        .collect(Collectors.joining(";", start, ""));
            }
        };
    }

    static Position parse(String text) {
        List<String> fields = Splitter.on(';').splitToList(text);
        long number = Long.parseLong(fields.get(1));
        if (fields.getFirst().equals("rebuilding")) {
            return new Rebuilding(number);
        }
        if (fields.getFirst().equals("loading")) {
            return new Loading(number);
        }
        List<Mark> marks = fields.stream()
                .skip(3)
                .map(Splitter.on('/')::splitToList)
                .map(mark -> new Mark(
                        Integer.parseInt(mark.get(0)), GtidSet.parse(mark.get(2)), Long.parseLong(mark.get(1))))
                .toList();
        List<String> named = Splitter.on('/').splitToList(fields.get(2));
        return new Streaming(number, named.getFirst(), marks.getFirst(), marks.subList(1, marks.size()))
                .withNote(named.get(1))
                .withSeen(GtidSet.parse(named.get(2)));
    }
}
