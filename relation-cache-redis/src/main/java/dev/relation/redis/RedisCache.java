package dev.relation.redis;

import dev.relation.core.edge.Half;
import dev.relation.core.edge.Relationship;
import dev.relation.core.guard.Guard;
import dev.relation.core.guard.Guarded;
import dev.relation.core.lane.Copy;
import dev.relation.core.lane.LaneId;
import dev.relation.core.lane.Origin;
import dev.relation.core.lane.PositionStore;
import dev.relation.core.lane.Replica;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.reconcile.Audit;
import dev.relation.core.store.Snapshots;
import dev.relation.core.store.Source;
import dev.relation.core.store.Store;
import dev.relation.core.store.count.Counts;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Redis as a store. An answer holds every change that the cache lane of the user's shard had applied when the call
 * began. A hit costs one round trip and needs no MySQL.
 */
public final class RedisCache implements Store, Guarded {
    private final Connection connection;
    private final RedisSettings settings;
    private final PositionStore positions;
    private final Topology topology;
    private final Scripts background;
    private final Probes probes;
    private final Fills fills;
    private final Pages pages;
    private final Heads heads;
    private final CacheAudit audit;

    RedisCache(
            Connection connection,
            RedisSettings settings,
            Routes routes,
            Snapshots snapshots,
            PositionStore positions) {
        this.connection = connection;
        this.settings = settings;
        this.positions = positions;
        topology = routes.topology();
        Scripts reads = new Scripts(connection, Node::reads);
        background = new Scripts(connection, Node::background);
        probes = new Probes(background);
        fills = new Fills(settings.maxFills());
        pages = new Pages(reads, fills, routes, snapshots, settings);
        heads = new Heads(reads, fills, routes, snapshots, settings);
        audit = new CacheAudit(background, routes, snapshots);
    }

    @Override
    public Source source() {
        return Source.REDIS;
    }

    @Override
    public Optional<Page> page(long user, ListKind kind, PageRequest request) {
        return kind.isFollows() ? pages.read(new Half(user, kind.side()), request) : Optional.empty();
    }

    @Override
    public List<Counts> counts(List<Long> users) {
        return users.isEmpty() ? List.of() : heads.counts(users);
    }

    @Override
    public List<Relationship> relationships(long user, List<Long> others) {
        return others.isEmpty() ? List.of() : heads.relationships(user, others);
    }

    /**
     * The end of one shard's cache lane. The lane must {@linkplain Origin#awaitVisible wait until a batch is visible}
     * before it applies it, or a fill that begins just afterwards could still miss it.
     */
    public Replica replica(int source) {
        return new CacheReplica(
                LaneId.of(Copy.REDIS, source), topology, background, probes, positions, settings.listCap());
    }

    public Audit<?> audit() {
        return audit;
    }

    /** Whether a primary answers for every slot within the deadline, whatever the breakers say. */
    public boolean isUp() {
        try {
            Node.askAll(
                    topology.view().nodes(), node -> connection.call(redis -> Scripts.send(redis, Probes.of(node))));
            return true;
        } catch (RuntimeException e) {
            return false;
        }
    }

    /** How many reads needed no fill. */
    public long hits() {
        return fills.hits();
    }

    public long misses() {
        return fills.misses();
    }

    @Override
    public List<Guard> guards() {
        return topology.lastSeen().stream()
                .flatMap(node -> Stream.of(node.reads(), node.background()))
                .toList();
    }
}
