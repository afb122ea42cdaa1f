package dev.relation.neo4j;

import com.google.common.collect.Maps;
import dev.relation.core.edge.Edge;
import dev.relation.core.edge.Marks;
import dev.relation.core.edge.Pair;
import dev.relation.core.edge.Relationship;
import dev.relation.core.edge.Side;
import dev.relation.core.guard.Chore;
import dev.relation.core.guard.Guard;
import dev.relation.core.guard.Guarded;
import dev.relation.core.lane.Replica;
import dev.relation.core.paging.ListKind;
import dev.relation.core.paging.Page;
import dev.relation.core.paging.PageRequest;
import dev.relation.core.refusal.RefusedException;
import dev.relation.core.store.Graph;
import dev.relation.core.store.Source;
import dev.relation.core.store.count.Counts;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The graph {@code (:User {user_id})-[:Follow {follow_time}]->(:User)}, with {@code :Request}, {@code :Block} and
 * {@code :Mute} alike. A call that fails or is late is refused as UNAVAILABLE. Whether the copy is current enough to
 * be asked is for the caller to tell, from the positions of its replicas.
 */
public final class Neo4jGraph implements Graph, AutoCloseable, Guarded {
    /** Shorter than any restart of the server, so that none goes unnoticed. */
    private static final Duration UPKEEP_PAUSE = Duration.ofSeconds(1);

    /** The reconciler asks for thousands of pairs at once, and nobody waits for it. */
    private static final Duration TABLE_DEADLINE = Duration.ofSeconds(15);

    private final Database database;
    private final Schema schema;
    private final Lists lists;
    private final Pairs pairs;
    private final Chore upkeep;

    Neo4jGraph(Database database) {
        this.database = database;
        schema = new Schema(database);
        lists = new Lists(database);
        pairs = new Pairs(database);
        upkeep = new Chore("neo4j-upkeep", UPKEEP_PAUSE, new Upkeep(database, schema, lists, pairs));
    }

    /** The receiving end of the lane from one shard. */
    public Replica replica(int source) {
        return new GraphReplica(source, database, schema);
    }

    /** Whether the server answers within a second. */
    public boolean isUp() {
        try {
            database.ping();
            return true;
        } catch (RefusedException e) {
            return false;
        }
    }

    @Override
    public Source source() {
        return Source.NEO4J;
    }

    @Override
    public Optional<Page> page(long user, ListKind kind, PageRequest request) {
        return Optional.of(database.read(() -> lists.page(user, kind, request)));
    }

    @Override
    public List<Counts> counts(List<Long> users) {
        return database.read(() -> lists.counts(users));
    }

    @Override
    public List<Relationship> relationships(long user, List<Long> others) {
        return database.read(() -> pairs.relationships(user, others));
    }

    @Override
    public Page intersection(long user, long other, Side sideOfOther, PageRequest request) {
        return database.read(() -> lists.intersection(user, other, sideOfOther, request));
    }

    @Override
    public List<Edge> scan(@Nullable Pair after, int limit) {
        return List.copyOf(edges(() -> pairs.scan(after, limit)).values());
    }

    @Override
    public Map<Pair, Edge> find(Collection<Pair> wanted) {
        return Map.copyOf(edges(() -> pairs.find(wanted)));
    }

    /** A relationship that is doubled or malformed has the time -1, so that it differs from the truth. */
    private Map<Pair, Edge> edges(Supplier<Map<Pair, Ties>> read) {
        return Maps.transformEntries(
                database.call(TABLE_DEADLINE, read), (pair, ties) -> new Edge(pair, 0, ties.toLink(), Marks.NONE));
    }

    @Override
    public void close() {
        upkeep.close();
    }

    @Override
    public List<Guard> guards() {
        return List.of(database.guard());
    }
}
