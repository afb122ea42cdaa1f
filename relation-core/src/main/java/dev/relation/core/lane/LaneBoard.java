package dev.relation.core.lane;

import dev.relation.core.refusal.RefusedException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** What this instance last learned of each lane's position, from lanes that it runs and by asking the copies. */
public final class LaneBoard {
    private static final Duration FORCE_PATIENCE = Duration.ofSeconds(10);

    private final Map<LaneId, Position> positions = new ConcurrentHashMap<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition moved = lock.newCondition();
    private final Condition awaited = lock.newCondition();
    private int waiting;

    public Optional<Position> position(LaneId lane) {
        return Optional.ofNullable(positions.get(lane));
    }

    /** The position, unless it is unknown or the copy is being rebuilt. */
    public Optional<Position.Streaming> streaming(LaneId lane) {
        return positions.get(lane) instanceof Position.Streaming streaming ? Optional.of(streaming) : Optional.empty();
    }

    /** Records a position that the copy holds. */
    public void post(LaneId lane, Position position) {
        positions.put(lane, position);
        wake();
    }

    /** Asks the copy where it stands. If it does not answer, the exception passes and the last position stays. */
    public void refresh(Replica replica) {
        Position known = positions.get(replica.lane());
        Position found = replica.position().orElse(null);
        // What a lane posted while the question was under way is newer than the answer.
        positions.compute(replica.lane(), (_, current) -> Objects.equals(current, known) ? found : current);
        wake();
    }

    /** Gives the copy this position, wherever it stands, which fences its lane. */
    public void force(Replica replica, Position position) {
        long start = System.nanoTime();
        while (true) {
            try {
                replica.apply(new ChangeBatch(replica.position().orElse(null), position, List.of()));
                refresh(replica);
                return;
            } catch (FencedException e) {
                if (System.nanoTime() - start > FORCE_PATIENCE.toNanos()) {
                    throw RefusedException.unavailable("The lane " + replica.lane() + " is too busy to stop", e);
                }
            }
        }
    }

    /** Takes the replica out of service, and has its lane rebuild it. */
    public void rebuild(Replica replica) {
        force(replica, Position.Rebuilding.anew());
    }

    public void forget(LaneId lane) {
        positions.remove(lane);
    }

    /** Waits until a condition on the positions holds, and says whether it came to. */
    public boolean await(Duration patience, BooleanSupplier condition) {
        if (condition.getAsBoolean()) {
            return true;
        }
        lock.lock();
        waiting++;
        try {
            awaited.signalAll();
            long left = patience.toNanos();
            while (!condition.getAsBoolean()) {
                if (left <= 0) {
                    return false;
                }
                left = moved.awaitNanos(left);
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting--;
            lock.unlock();
        }
    }

    /** Lets a lane rest for this long, or until somebody waits for a lane. */
    public void rest(Duration length) {
        lock.lock();
        try {
            for (long left = length.toNanos(); left > 0 && waiting == 0; ) {
                left = awaited.awaitNanos(left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            lock.unlock();
        }
    }

    private void wake() {
        lock.lock();
        try {
            moved.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
