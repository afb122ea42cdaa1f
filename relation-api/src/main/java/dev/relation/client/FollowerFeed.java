package dev.relation.client;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import dev.relation.v1.RelationProto.FollowerChunk;
import dev.relation.v1.RelationProto.StreamFollowersRequest;
import dev.relation.v1.RelationsGrpc;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All of a user's followers, for feed fan-out. A broken stream resumes by itself where it stopped, so each follower who
 * stood throughout comes exactly once. Close a stream that you do not read to its end.
 */
public final class FollowerFeed {
    /** With the waits below, about half a minute without a chunk. */
    private static final int MAX_FAILURES = 12;

    private static final long FIRST_WAIT_MS = 50;
    private static final long LONGEST_WAIT_MS = 5000;

    /**
     * Up to 1,000 followers.
     *
     * @param cursor save it once they are dealt with, and another process can go on {@link #after} it
     */
    public record Chunk(List<Entry> items, String cursor) {}

    private final Line line;
    private final StreamFollowersRequest request;

    FollowerFeed(Line line, StreamFollowersRequest request) {
        this.line = line;
        this.request = request;
    }

    /** Only one of {@code count} disjoint parts, from 0, so that up to 64 workers can share the list. */
    public FollowerFeed partition(int index, int count) {
        return new FollowerFeed(
                line,
                request.toBuilder().setPartition(index).setPartitions(count).build());
    }

    /** Only those after a {@link Chunk#cursor()} of the same partition. */
    public FollowerFeed after(String cursor) {
        return new FollowerFeed(line, request.toBuilder().setCursor(cursor).build());
    }

    public Stream<Entry> stream() {
        return chunks().flatMap(chunk -> chunk.items().stream());
    }

    public Stream<Chunk> chunks() {
        Reader reader = new Reader();
        return Streams.stream(reader).onClose(reader::hangUp);
    }

    private final class Reader extends AbstractIterator<Chunk> {
        private volatile @Nullable Incoming<FollowerChunk> call;
        private volatile boolean closed;
        private String cursor = request.getCursor();
        private boolean callHasDelivered;

        @Override
        protected @Nullable Chunk computeNext() {
            for (int failures = 1; ; failures++) {
                try {
                    FollowerChunk chunk = connected().next();
                    if (chunk == null) {
                        return endOfData();
                    }
                    callHasDelivered = true;
                    cursor = chunk.getCursor();
                    line.report(chunk.getOrigin());
                    return new Chunk(Entry.of(chunk.getItemsList()), cursor);
                } catch (RelationException e) {
                    if (closed || failures == MAX_FAILURES || !isPassing(e.refusal())) {
                        throw e;
                    }
                    call = null;
                    pause(e.retryAfter().orElse(Duration.ZERO), failures);
                }
            }
        }

        void hangUp() {
            closed = true;
            Incoming<FollowerChunk> open = call;
            if (open != null) {
                open.close();
            }
        }

        private Incoming<FollowerChunk> connected() {
            Incoming<FollowerChunk> open = call;
            if (open == null) {
                callHasDelivered = false;
                var rest =
                        request.toBuilder().setCursor(cursor).addAllTokens(line.tokens(List.of(request.getUserId())));
                open = new Incoming<>(line, RelationsGrpc.getStreamFollowersMethod(), rest.build());
                call = open;
            }
            // Another thread may have closed the stream while there was no call to cancel.
            if (closed) {
                open.close();
            }
            return open;
        }

        /** A bearer token that worked and then expired is worth asking the supplier for another. */
        private boolean isPassing(Refusal refusal) {
            return refusal == Refusal.UNAVAILABLE
                    || refusal == Refusal.RATE_LIMITED
                    || (refusal == Refusal.UNAUTHENTICATED && callHasDelivered);
        }

        private static void pause(Duration asked, int failures) {
            long backoff = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS << failures);
            try {
                Thread.sleep(
                        Math.max(asked.toMillis(), ThreadLocalRandom.current().nextLong(backoff / 2, backoff)));
            } catch (InterruptedException e) {
                throw Incoming.interrupted(e);
            }
        }
    }
}
