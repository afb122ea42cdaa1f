package dev.relation.cdc;

import dev.relation.core.consistency.GtidSet;
import dev.relation.core.lane.Origin;
import java.util.concurrent.locks.ReentrantLock;

/** Waits until a shard's readers see some transactions, and asks the shard once for all of its lanes. */
final class Visibility {
    private final Origin origin;
    private final ReentrantLock asking = new ReentrantLock();
    private volatile GtidSet visible = GtidSet.EMPTY;

    Visibility(Origin origin) {
        this.origin = origin;
    }

    void await(GtidSet transactions) throws InterruptedException {
        if (visible.containsAll(transactions)) {
            return;
        }
        asking.lockInterruptibly();
        try {
            if (!visible.containsAll(transactions)) {
                origin.awaitVisible(transactions);
                visible = transactions;
            }
        } finally {
            asking.unlock();
        }
    }
}
