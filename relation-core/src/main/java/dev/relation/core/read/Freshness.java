package dev.relation.core.read;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.relation.core.consistency.GtidSet;
import dev.relation.core.consistency.Mark;
import dev.relation.core.consistency.Progress;
import dev.relation.core.consistency.Token;
import dev.relation.core.edge.Side;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneBoard;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Position;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.shard.SlotMap;
import dev.relation.core.store.Source;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Works out from the lanes' positions how far each store has come. */
public final class Freshness {
    /** The longest that a read waits for the writes of its token. */
    static final Duration TOKEN_PATIENCE = Duration.ofSeconds(2);

    /** How long a fresh store that is just behind those writes gets, before another is asked. */
    static final Duration BRIEF = Duration.ofMillis(50);

    private final SlotMap slots;
    private final LaneBoard board;
    private final long maxStaleness;

    public Freshness(SlotMap slots, LaneBoard board, Duration maxStaleness) {
        this.slots = slots;
        this.board = board;
        this.maxStaleness = maxStaleness.toMillis();
    }

    /** In milliseconds. */
    public long maxStaleness() {
        return maxStaleness;
    }

    long layoutVersion() {
        return slots.layout().version();
    }

    /** The label for data that holds all writes up to {@code asOf}. */
    OptionalLong label(long asOf) {
        long now = System.currentTimeMillis();
        return asOf < now - maxStaleness ? OptionalLong.of(now - asOf) : OptionalLong.empty();
    }

    /** How far the store has come with these parts, or nothing if it must not answer for them. */
    Optional<Progress> of(Source store, List<Read.Part> parts) {
        List<Mark> marks = new ArrayList<>();
        for (Read.Part part : parts) {
            if (!addMarks(store, part, marks)) {
                return Optional.empty();
            }
        }
        return Optional.of(new Progress(marks));
    }

    boolean isFresh(Source store, List<Read.Part> parts) {
        return of(store, parts).filter(this::isFresh).isPresent();
    }

    boolean isFresh(Progress progress) {
        return label(progress.asOf()).isEmpty();
    }

    boolean covers(Source store, List<Read.Part> parts, Token token) {
        return of(store, parts).filter(progress -> progress.covers(token)).isPresent();
    }

    @CanIgnoreReturnValue
    boolean await(Duration patience, BooleanSupplier condition) {
        return board.await(patience, condition);
    }

    /** Waits for the store to hold the token's writes, and refuses if it does not come to. */
    @CanIgnoreReturnValue
    Progress require(Source store, List<Read.Part> parts, Token token) {
        await(TOKEN_PATIENCE, () -> covers(store, parts, token));
        return of(store, parts)
                .filter(progress -> progress.covers(token))
                .orElseThrow(() -> RefusedException.unavailable(store.label() + " has not caught up"));
    }

    private boolean addMarks(Source store, Read.Part part, List<Mark> marks) {
        int shard = part.shard();
        if (store == Source.MYSQL && part.side() == Side.OUT) {
            return true;
        }
        if (store != Source.MYSQL) {
            // These lanes vouch for a user only as far as the shard is known to have kept them.
            marks.add(new Mark(Mark.NO_SOURCE, GtidSet.EMPTY, slots.confirmedAt(shard)));
        }
        for (int source :
                part.side() == Side.OUT ? List.of(shard) : slots.layout().owners()) {
            Mark mark = markOf(store, part, source);
            if (mark == null) {
                return false;
            }
            marks.add(mark);
        }
        return true;
    }

    /** How much of the source's binlog has reached this part of the store. */
    private @Nullable Mark markOf(Source store, Read.Part part, int source) {
        LaneId lane = switch (store) {
            case LOCAL -> LaneId.of(Copy.LOCAL, part.shard());
            case REDIS -> LaneId.of(Copy.REDIS, part.shard());
            case MYSQL -> LaneId.mirror(source, part.shard());
            case NEO4J -> LaneId.of(Copy.NEO4J, source);
            case SEARCH -> LaneId.of(Copy.SEARCH, source);
        };
        Position.Streaming position = board.streaming(lane).orElse(null);
        if (position == null) {
            return null;
        }
        return lane.copy().isCache() && part.side() == Side.IN ? position.relayedFrom(source) : position.mark();
    }
}
