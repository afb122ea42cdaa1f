package dev.relation.core.reconcile;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.relation.core.lane.Copy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What this instance has compared and rebuilt since it started. */
public final class History {
    private final Map<String, Findings> findings = new ConcurrentHashMap<>();
    private final Multiset<Copy> rebuilds = ConcurrentHashMultiset.create();

    /** The sum of all comparisons, for each copy that has had one. */
    public Map<String, Findings> findings() {
        return Map.copyOf(findings);
    }

    /** How often one of the copy's lanes began to rebuild it. */
    public int rebuilds(Copy copy) {
        return rebuilds.count(copy);
    }

    void add(Findings more) {
        findings.merge(more.copy(), more, Findings::plus);
    }

    void addRebuild(Copy copy) {
        rebuilds.add(copy);
    }
}
