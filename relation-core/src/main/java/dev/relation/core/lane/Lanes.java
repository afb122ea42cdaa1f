package dev.relation.core.lane;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSet;
import dev.relation.core.refusal.RefusedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Every lane of the shards that there are now: one from each shard to each copy, and to each follower table. */
public final class Lanes {
    private final Supplier<List<Origin>> origins;
    private final Set<Copy> copies;
    private final Function<LaneId, Replica> newReplica;
    private final Map<LaneId, Replica> replicas = new ConcurrentHashMap<>();

    /** It asks {@code newReplica} once for each lane. */
    public Lanes(Supplier<List<Origin>> origins, Set<Copy> copies, Function<LaneId, Replica> newReplica) {
        this.origins = origins;
        this.copies = ImmutableSet.copyOf(copies);
        this.newReplica = newReplica;
    }

    /** By the number of their shard. The list only ever grows. */
    public List<Origin> origins() {
        return origins.get();
    }

    public Set<Copy> copies() {
        return copies;
    }

    /** Refuses a name that no copy has, or whose copy is switched off. */
    public Copy copy(String label) {
        return copies.stream()
                .filter(copy -> copy.label().equalsIgnoreCase(label))
                .findFirst()
                .orElseThrow(() -> RefusedException.invalid(
                        "copy",
                        "must be one that is switched on: "
                                + copies.stream().map(Copy::label).collect(joining(", "))));
    }

    public List<LaneId> ids() {
        int shards = origins().size();
        List<LaneId> ids = new ArrayList<>();
        for (int source = 0; source < shards; source++) {
            for (Copy copy : copies) {
                for (int target = 0; target < shards; target++) {
                    if (copy.equals(Copy.FOLLOWER) || target == source) {
                        ids.add(new LaneId(copy, source, target));
                    }
                }
            }
        }
        return ids;
    }

    public Replica replica(LaneId lane) {
        return replicas.computeIfAbsent(lane, newReplica);
    }

    public List<Replica> replicas(Copy copy) {
        return ids().stream()
                .filter(lane -> lane.copy().equals(copy))
                .map(this::replica)
                .toList();
    }
}
