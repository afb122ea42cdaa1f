package dev.relation.cdc;

import dev.relation.cdc.binlog.Tail;
import dev.relation.cdc.binlog.Transaction;
import dev.relation.cdc.binlog.UnreadableException;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.lane.Origin;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The engines that read one shard's binlog, each into its ring. Normally there is one, which all lanes share. A lane
 * that no ring can serve starts another, and moves to an older one as soon as that holds its place.
 */
final class Feeds implements AutoCloseable {
    /** A lane would sooner wait for an engine that is this far behind it than start one. */
    private static final Duration NEAR = Duration.ofSeconds(2);

    /** Longer than a copy may take over a batch. */
    private static final Duration IDLE_LIMIT = Duration.ofSeconds(10);

    private static final Duration PATIENCE = Duration.ofMillis(250);

    private final Origin origin;
    private final Tail.Starter engines;
    private final CopyOnWriteArrayList<Feed> oldestFirst = new CopyOnWriteArrayList<>();
    private boolean closed;

    Feeds(Origin origin, Tail.Starter engines) {
        this.origin = origin;
        this.engines = engines;
    }

    /** A reader of what follows {@code mark}, where {@code schema} defines the tables. */
    synchronized Reader open(Mark mark, List<String> schema) {
        if (closed) {
            throw new IllegalStateException("Replication has stopped");
        }
        sweep();
        for (Feed feed : oldestFirst) {
            if (feed.ring.heartbeat() + NEAR.toMillis() >= mark.heartbeat()) {
                Optional<Long> number = feed.ring.find(mark.gtids());
                if (number.isPresent()) {
                    return new Reader(feed, number.get());
                }
            }
        }
        var feed = new Feed(mark, schema);
        oldestFirst.add(feed);
        return new Reader(feed, 0);
    }

    /** Stops the engines that have failed, and those that no lane reads any more. */
    void sweep() {
        for (Feed feed : oldestFirst) {
            if (feed.engine.failure().isPresent() || System.nanoTime() - feed.readAt > IDLE_LIMIT.toNanos()) {
                oldestFirst.remove(feed);
                feed.stop();
            }
        }
    }

    /** Stops every engine, so that each lane asks again whether it can go on. */
    synchronized void discard() {
        oldestFirst.forEach(Feed::stop);
        oldestFirst.clear();
    }

    @Override
    public synchronized void close() {
        closed = true;
        discard();
    }

    private final class Feed {
        final Ring ring;
        final Tail engine;

        /** It ends with the engine, since a restored shard gives out GTIDs again that were visible before. */
        final Visibility visibility = new Visibility(origin);

        volatile long readAt = System.nanoTime();

        /** Set before the ring closes, if the engine had failed. */
        volatile Optional<RuntimeException> failure = Optional.empty();

        Feed(Mark start, List<String> schema) {
            ring = new Ring(start);
            engine = engines.start(start.gtids(), schema, ring::add);
        }

        void stop() {
            failure = engine.failure();
            engine.stop();
            ring.close();
        }
    }

    /** One lane's place. It needs no closing. */
    final class Reader {
        private Feed feed;
        private long number;

        private Reader(Feed feed, long number) {
            this.feed = feed;
            this.number = number;
        }

        /**
         * The next transactions that a copy at {@code applied} lacks, which may be none; or no answer if the lane must
         * open a new reader. Throws the engine's failure.
         */
        Optional<List<Transaction>> read(GtidSet applied, int limit) throws InterruptedException {
            moveToOlderFeed(applied);
            feed.readAt = System.nanoTime();
            Optional<List<Transaction>> found = feed.ring.read(number, limit, PATIENCE);
            if (found.isPresent()) {
                number += found.get().size();
                return Optional.of(found.get().stream()
                        .filter(transaction -> !applied.containsAll(GtidSet.parse(transaction.id())))
                        .toList());
            }
            RuntimeException failure = feed.failure.orElse(null);
            // A copy that is ahead of the engine may already hold what the engine could not read.
            if (failure == null || (failure instanceof UnreadableException && !feed.ring.hasReached(applied))) {
                return Optional.empty();
            }
            throw failure;
        }

        void awaitVisible(GtidSet transactions) throws InterruptedException {
            feed.visibility.await(transactions);
        }

        /** Never from an engine that was stopped: a newer one may read a restored shard, which reuses GTIDs. */
        private void moveToOlderFeed(GtidSet applied) {
            List<Feed> running = List.copyOf(oldestFirst);
            for (Feed older : running.subList(0, Math.max(0, running.indexOf(feed)))) {
                Optional<Long> place = older.ring.hasReached(applied) ? older.ring.find(applied) : Optional.empty();
                if (place.isPresent()) {
                    feed = older;
                    number = place.get();
                    return;
                }
            }
        }
    }
}
