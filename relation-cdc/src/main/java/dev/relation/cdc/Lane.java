package dev.relation.cdc;

import dev.relation.cdc.binlog.Transaction;
import dev.relation.cdc.binlog.UnreadableException;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.lane.ChangeBatch;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.FencedException;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.Position;
import dev.relation.core.lane.Position.Rebuilding;
import dev.relation.core.lane.Position.Streaming;
import dev.relation.core.lane.Replica;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries one shard's binlog to one copy, a step at a time, on one thread. The copy's stored position is the only state
 * that counts: after anything unexpected, the lane forgets its own and asks again.
 */
final class Lane {
    private static final Logger log = LoggerFactory.getLogger(Lane.class);

    /** In changes. A batch that fails is retried smaller, in case it was too much for the copy's deadline. */
    private static final int MAX_BATCH = 5_000;

    private static final int MIN_BATCH = 250;
    private static final Duration REST = Duration.ofMillis(200);

    private final Origin origin;
    private final Feeds feeds;

    private final Replica replica;
    private final LaneBoard board;

    private final Succession succession;
    private final Batches batches;
    private final Pace pace;

    private @Nullable Place place;
    private int limit = MAX_BATCH;

    /** Where the copy is known to be, with the statements that the position names. */
    private record Place(Streaming position, List<String> schema, Feeds.Reader reader) {}

    Lane(Origin origin, Feeds feeds, Replica replica, LaneBoard board, Succession succession, SlotMap slots) {
        this.origin = origin;
        this.feeds = feeds;

        this.replica = replica;
        this.board = board;

        this.succession = succession;
        this.batches = new Batches(replica.lane().copy(), slots);
        this.pace = new Pace(replica.lane().copy(), board);
    }

    /** Applies a batch, rebuilds the copy, or waits a little. */
    void step() {
        Place known = place;
        place = null;
        try {
            Optional<Place> here = isOurs() ? Optional.ofNullable(known).or(this::locate) : rest();
            if (here.isPresent()) {
                place = advance(here.get()).orElse(null);
            }
        } catch (FencedException e) {
            log.info("{} goes on from the stored position, which has moved", replica.lane());
            LockSupport.parkNanos(REST.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            limit = Math.max(MIN_BATCH, limit / 2);
            LockSupport.parkNanos(REST.toNanos());
            throw e;
        }
    }

    private boolean isOurs() {
        return replica.lane().copy().equals(Copy.LOCAL) || origin.holdsLease();
    }

    private static Optional<Place> rest() {
        LockSupport.parkNanos(REST.toNanos());
        return Optional.empty();
    }

    private Optional<Place> locate() {
        Position stored = replica.position().orElse(null);
        if (stored instanceof Position.Loading(long until) && System.currentTimeMillis() < until) {
            return rest();
        }
        if (!(stored instanceof Streaming position)) {
            return rebuild(stored, stored == null ? "the copy is new" : "it is marked for that");
        }
        if (!origin.canResume(replica.lane().copy(), position.mark())) {
            // A ring may still hold transactions that a restore has undone, and would give them to the rebuilt copy.
            feeds.discard();
            return rebuild(stored, "the binlog does not go on from its position");
        }
        if (!position.seen().equals(GtidSet.EMPTY)
                && !origin.checkpoint().mark().gtids().containsAll(position.seen())) {
            return rebuild(stored, "the shard has lost writes that the last rebuild read");
        }
        Optional<List<String>> schema = origin.schema(position.schema());
        if (schema.isEmpty()) {
            return rebuild(stored, "the shard does not know the schema of its position");
        }
        return Optional.of(new Place(position, schema.get(), feeds.open(position.mark(), schema.get())));
    }

    private Optional<Place> advance(Place here) throws InterruptedException {
        Streaming from = here.position();
        Optional<Batches.Step> step;
        try {
            Optional<List<Transaction>> read = here.reader().read(from.mark().gtids(), limit);
            if (read.isEmpty()) {
                return Optional.empty();
            }
            step = batches.step(from, read.get());
        } catch (UnreadableException e) {
            return rebuild(from, e.getMessage());
        }
        if (step.isEmpty()) {
            return Optional.of(here);
        }
        long start = System.nanoTime();
        List<String> schema = step.get().schema();
        Streaming to = step.get()
                .to(schema.equals(here.schema()) ? from.schema() : origin.saveSchema(schema))
                .withSeen(from.seen());
        // A cache fill that began after the change was applied could otherwise still read the row as it was before.
        here.reader().awaitVisible(to.mark().gtids());
        var stored = (Streaming)
                move(new ChangeBatch(from, to, step.get().changes(), step.get().people()));
        limit = Math.min(MAX_BATCH, limit * 2);
        pace.afterBatch(start, step.get().changes().size() + step.get().people().size());
        return Optional.of(new Place(stored, schema, here.reader()));
    }

    private Optional<Place> rebuild(@Nullable Position stored, @Nullable String reason) {
        // An instance that lost the lease while it waited for a store must not fence the new holder's rebuild.
        if (isOurs()) {
            Rebuilding marker = Rebuilding.anew();
            move(new ChangeBatch(stored, marker, List.of()));
            log.info("Rebuilding {}, because {}", replica.lane(), reason);
            Streaming checkpoint = batches.start(origin.checkpoint());
            succession.rebuild(replica, marker);
            GtidSet seen = origin.checkpoint().mark().gtids();
            if (!seen.hasSameServers(checkpoint.mark().gtids())) {
                throw RefusedException.unavailable("The shard failed over during the rebuild");
            }
            move(new ChangeBatch(marker, checkpoint.withSeen(seen), List.of()));
            log.info("Rebuilt {}", replica.lane());
        }
        return Optional.empty();
    }

    private Position move(ChangeBatch batch) {
        succession.awaitTurn(replica.lane());
        Position stored = replica.advance(batch);
        board.post(replica.lane(), stored);
        return stored;
    }
}
