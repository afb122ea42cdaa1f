package dev.relation.core.reconcile;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.relation.core.paging.Chunks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/** One run of one audit, which tells damage from lag. */
final class Inspection<K> {
    private static final int MAX_SUSPECTS = 5000;
    private static final int ROUNDS = 3;

    private final Audit<K> audit;
    private final Runnable catchUp;
    private final boolean repairs;
    private final IntSupplier restFactor;
    private Map<K, Long> suspects = new LinkedHashMap<>();
    private Findings findings;
    private long workingSince;

    /**
     * @param catchUp waits until the copy holds all that was written before
     * @param restFactor how many times as long as each step took to rest after it
     */
    Inspection(Audit<K> audit, Runnable catchUp, boolean repairs, IntSupplier restFactor) {
        this.audit = audit;
        this.catchUp = catchUp;
        this.repairs = repairs;
        this.restFactor = restFactor;
        findings = Findings.none(audit.copy());
    }

    /** Compares what concerns these users, or everything if there are none. */
    Findings run(Set<Long> users) {
        catchUp.run();
        workingSince = System.nanoTime();
        (users.isEmpty() ? audit.keys() : users.stream().flatMap(audit::keysOf)).forEach(this::compare);
        judge();
        return findings.plus(new Findings(audit.copy(), audit.cleared(), 0, 0, List.of()));
    }

    private void compare(List<K> keys) {
        if (!keys.isEmpty()) {
            suspects.putAll(audit.differing(keys));
            findings = findings.plus(new Findings(audit.copy(), keys.size(), 0, 0, List.of()));
        }
        LockSupport.parkNanos(restFactor.getAsInt() * (System.nanoTime() - workingSince));
        if (suspects.size() >= MAX_SUSPECTS) {
            judge();
        }
        workingSince = System.nanoTime();
    }

    /**
     * A key is damaged if it still differs once the copy has caught up, and its truth has not moved meanwhile. One
     * whose truth moves in every round is let go: it is being written, and the next run sees it again.
     */
    private void judge() {
        for (int round = 0; round < ROUNDS && !suspects.isEmpty(); round++) {
            catchUp.run();
            Map<K, Long> moved = new LinkedHashMap<>();
            List<K> damaged = new ArrayList<>();
            for (List<K> keys : Iterables.partition(suspects.keySet(), Chunks.SIZE)) {
                audit.differing(keys).forEach((key, version) -> {
                    if (version.equals(suspects.get(key))) {
                        damaged.add(key);
                    } else {
                        moved.put(key, version);
                    }
                });
            }
            report(damaged);
            suspects = moved;
        }
        suspects.clear();
    }

    private void report(List<K> damaged) {
        if (repairs && !damaged.isEmpty()) {
            audit.repair(damaged);
            catchUp.run();
        }
        findings = findings.plus(new Findings(
                audit.copy(),
                0,
                damaged.size(),
                repairs ? damaged.size() : 0,
                Lists.transform(damaged, String::valueOf)));
    }
}
